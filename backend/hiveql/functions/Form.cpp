#include "backend/hiveql/functions/Form.h"

#include "backend/hiveql/Literals.h"
#include "backend/hiveql/Quoting.h"

#include <fmt/ranges.h>
#include <llvm/ADT/StringExtras.h>

namespace eltc::hiveql {
namespace {

std::string replaced(std::string_view text, std::string_view part, std::string_view replacement) {
  return llvm::join(llvm::split(text, part), replacement);
}

} // namespace

const Value *Call::known(size_t index) const {
  const Value *constant = index < count() ? argument(index).constant : nullptr;
  return constant != nullptr && !constant->isNull() ? constant : nullptr;
}

Form Call::with(const std::vector<Form> &first) const {
  std::vector<Form> arguments = first;
  while (arguments.size() < count())
    arguments.push_back(fmt::format("#{}", arguments.size()));
  return fmt::format("{}({})", name(), fmt::join(arguments, ", "));
}

Form Call::macro(std::string_view name, const Form &body, const Form &argument) const {
  if (context.isStored)
    return replaced(body, "#0", argument);
  context.needs.preparations.push_back(
      fmt::format("CREATE TEMPORARY MACRO {}(s STRING)\n  {}", name, replaced(body, "#0", "s")));
  return fmt::format("{}({})", name, argument);
}

void Call::refuse(std::string_view why, std::string_view remedy) const {
  throw Failure("{} {}", context.version.title, why).help("{}", remedy);
}

sql::Sql Call::fill(std::string_view form) const {
  std::vector<std::optional<sql::Sql>> printed(count());
  std::string text;
  llvm::StringRef rest = form;
  bool hasOperator = rest.consume_front("(") && rest.consume_back(")");
  for (size_t hole = 0; (hole = rest.find_first_of("#@")) != llvm::StringRef::npos;) {
    text += rest.take_front(hole);
    auto least = rest[hole] == '@' ? sql::Precedence::Primary : sql::Precedence::Or;
    rest = rest.drop_front(hole + 1);
    if (rest.consume_front("null")) {
      text += literal({}, context.lacksKeywordLiterals ? expr.type : TypeKind::Void, context).text;
      continue;
    }
    size_t index = 0;
    rest.consumeInteger(10, index);
    std::optional<sql::Sql> &spelled = printed.at(index);
    if (spelled && !argument(index).deterministic)
      throw Failure("for `{}`, {} would compute this random value twice", name(), context.version.title)
          .help("give it a name with `let` in an earlier stage");
    if (!spelled)
      spelled = scope_.print(expr.arguments[index]);
    text += spelled->atLeast(least);
  }
  return {text + rest.str(), hasOperator ? sql::Precedence::Or : sql::Precedence::Primary};
}

Form formLiteral(const std::string &text) {
  return replaced(replaced(stringLiteral(text), "#", "\\043"), "@", "\\100");
}

} // namespace eltc::hiveql
