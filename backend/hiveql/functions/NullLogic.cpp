#include "backend/hiveql/functions/NullLogic.h"

#include <fmt/ranges.h>
#include <llvm/ADT/STLExtras.h>

namespace eltc::hiveql {
namespace {

bool makesNullUnseen(const Call &call, const ir::Expr &expr) {
  if (expr.function == nullptr || expr.constant != nullptr)
    return false;
  std::string_view name = expr.function->name;
  bool isArithmetic = llvm::is_contained({"+", "-", "*", "/", "negative"}, name);
  bool mayOverflow = expr.type.is(TypeKind::Decimal) && expr.type.precision() == Type::maxPrecision;
  if ((isArithmetic && mayOverflow) || (name == "/" && call.inlined(expr.arguments[1]).constant == nullptr))
    return true;
  bool passesNullOn = isArithmetic || expr.is(Op::Cast) || (Op::Not <= expr.op() && expr.op() <= Op::GreaterEqual);
  return passesNullOn && llvm::any_of(expr.arguments, [&](const ir::Expr *operand) {
           return makesNullUnseen(call, call.inlined(operand));
         });
}

Form hidden(size_t index) { return fmt::format("nvl(#{}, NULL)", index); }

/// The lesser and the greater side of a `<` or a `>`.
std::optional<std::pair<const ir::Expr *, const ir::Expr *>> sidesOf(const ir::Expr &term) {
  if (!term.is(Op::Less) && !term.is(Op::Greater))
    return std::nullopt;
  size_t lesser = term.is(Op::Less) ? 0 : 1;
  return std::pair(term.arguments[lesser], term.arguments[1 - lesser]);
}

} // namespace

Form nullTestOfQuotient(const Call &call) {
  bool isCoalesce = call.expr.is(Op::Coalesce);
  std::vector<Form> tested;
  bool found = false;
  for (size_t index = 0; index + (isCoalesce ? 1 : 0) < call.count(); ++index) {
    bool hides = makesNullUnseen(call, call.argument(index));
    tested.push_back(hides ? hidden(index) : fmt::format("#{}", index));
    found |= hides;
  }
  if (!found)
    return {};
  if (isCoalesce)
    return call.count() == 2 ? "nvl(#0, #1)" : call.with(tested);
  return fmt::format("({} IS {}NULL)", tested[0], call.expr.is(Op::IsNull) ? "" : "NOT ");
}

Form outsideOfBounds(const Call &call) {
  std::vector<Form> terms;
  bool found = false;
  for (size_t index = 0; index < call.count(); ++index) {
    auto above = sidesOf(call.argument(index));
    bool merges = above && llvm::any_of(call.expr.arguments, [&](const ir::Expr *other) {
                    auto below = sidesOf(call.inlined(other));
                    return below && equal(below->first, above->second) && below->first->constant == nullptr &&
                           (below->second->constant == nullptr || above->first->constant == nullptr);
                  });
    terms.push_back(merges ? hidden(index) : fmt::format("@{}", index));
    found |= merges;
  }
  return found ? fmt::format("({})", fmt::join(terms, " OR ")) : "";
}

} // namespace eltc::hiveql
