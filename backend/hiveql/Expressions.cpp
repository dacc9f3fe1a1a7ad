#include "backend/hiveql/Expressions.h"

#include "backend/hiveql/Literals.h"
#include "backend/hiveql/Quoting.h"
#include "backend/hiveql/functions/Arguments.h"
#include "backend/hiveql/functions/Respellings.h"
#include "backend/sql/Layout.h"
#include "ir/support/Failure.h"

#include <fmt/ranges.h>
#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

#include <algorithm>
#include <array>

namespace eltc::hiveql {
namespace {

using namespace ir;
using sql::Precedence;
using sql::Sql;

struct Operator {
  std::string_view function;
  std::string_view symbol;
  Precedence precedence;
};

constexpr auto infixOperators = std::to_array<Operator>({
    {"or", "OR", Precedence::Or},
    {"and", "AND", Precedence::And},
    {"=", "=", Precedence::Comparison},
    {"<>", "<>", Precedence::Comparison},
    {"<=>", "<=>", Precedence::Comparison},
    {"<", "<", Precedence::Comparison},
    {"<=", "<=", Precedence::Comparison},
    {">", ">", Precedence::Comparison},
    {">=", ">=", Precedence::Comparison},
    {"like", "LIKE", Precedence::Comparison},
    {"rlike", "RLIKE", Precedence::Comparison},
    {"regexp", "RLIKE", Precedence::Comparison},
    {"&", "&", Precedence::Bitwise},
    {"|", "|", Precedence::Bitwise},
    {"^", "^", Precedence::Bitwise},
    {"+", "+", Precedence::Additive},
    {"-", "-", Precedence::Additive},
    {"*", "*", Precedence::Multiplicative},
    {"/", "/", Precedence::Multiplicative},
    {"%", "%", Precedence::Multiplicative},
    {"div", "DIV", Precedence::Multiplicative},
});

constexpr auto prefixOperators = std::to_array<Operator>({
    {"not", "NOT ", Precedence::Not},
    {"negative", "-", Precedence::Unary},
    {"positive", "+", Precedence::Unary},
    {"~", "~", Precedence::Unary},
});

constexpr auto postfixOperators = std::to_array<Operator>({
    {"isnull", "IS NULL", Precedence::Comparison},
    {"isnotnull", "IS NOT NULL", Precedence::Comparison},
    {"istrue", "IS TRUE", Precedence::Comparison},
    {"isnottrue", "IS NOT TRUE", Precedence::Comparison},
    {"isfalse", "IS FALSE", Precedence::Comparison},
    {"isnotfalse", "IS NOT FALSE", Precedence::Comparison},
});

const Operator *find(std::span<const Operator> operators, const Expr &call) {
  auto found = std::ranges::find(operators, call.function->name, &Operator::function);
  return found == operators.end() || call.function->userCode != nullptr ? nullptr : &*found;
}

std::string list(std::span<const Sql> items) {
  return fmt::format("{}", fmt::join(llvm::map_range(items, std::mem_fn(&Sql::text)), ", "));
}

bool leavesRoomForName(std::string_view line) {
  constexpr size_t room = 20;
  return line.size() + room <= sql::lineWidth;
}

Sql infix(const Operator &op, std::span<const Sql> operands, std::string_view negation) {
  std::vector<std::string> parts;
  for (const Sql &operand : operands) {
    // Hive ranks the bitwise operators in a way of its own, and few readers know how AND ranks beside OR.
    Precedence least = op.precedence == Precedence::Bitwise ? Precedence::Multiplicative
                       : op.precedence == Precedence::Or    ? Precedence::And
                                                            : op.precedence;
    bool chains = parts.empty() && operand.precedence == op.precedence && op.precedence != Precedence::Comparison &&
                  op.precedence != Precedence::Bitwise;
    parts.push_back(chains ? operand.text : operand.above(least));
  }
  std::string line = llvm::join(parts, fmt::format(" {}{} ", negation, op.symbol));
  bool breaks = op.precedence == Precedence::Or && !leavesRoomForName(line);
  return {breaks ? sql::hanging(llvm::join(parts, "\nOR ")) : line, op.precedence};
}

Sql choice(std::span<const Sql> parts) {
  std::vector<std::string> clauses;
  for (size_t index = 0; index < parts.size(); index += 2)
    clauses.push_back(index + 1 < parts.size()
                          ? fmt::format("WHEN {} THEN {}", parts[index].text, parts[index + 1].text)
                          : "ELSE " + parts[index].text);
  std::string line = fmt::format("CASE {} END", fmt::join(clauses, " "));
  if (leavesRoomForName(line))
    return {line};
  return {sql::hanging(fmt::format("CASE\n{}", fmt::join(clauses, "\n"))) + "\nEND"};
}

/// Whether NOT can stand inside it, as in `x NOT IN (...)`.
bool hasNegatedForm(const Expr &expr) {
  const Operator *op = expr.kind == ExprKind::Call ? find(infixOperators, expr) : nullptr;
  return expr.is(Op::In) || expr.is(Op::Between) || (op != nullptr && op->symbol.ends_with("LIKE"));
}

class CallSpeller {
public:
  CallSpeller(sql::Scope &scope, Context &context) : scope_(scope), context_(context) {}

  Sql call(const Expr &expr, bool distinct) {
    if (std::optional<Sql> other = respelled(expr))
      return *other;
    if (expr.is(Op::Cast))
      return cast(scope_.inlined(expr.arguments[0]), expr.type);
    if (expr.is(Op::Not))
      if (const Expr &operand = *scope_.inlined(expr.arguments[0]);
          hasNegatedForm(operand) && respelling({operand, scope_, context_}).empty())
        return usual(operand, false, "NOT ");
    return usual(expr, distinct, "");
  }

private:
  std::optional<Sql> respelled(const Expr &expr) {
    Call call(expr, scope_, context_);
    if (expr.constant == nullptr) {
      Form form = respelling(call);
      return form.empty() ? std::nullopt : std::optional(call.fill(form));
    }
    // A value that is known needs no rewrite, and none of what that would ask of the session.
    Context trial{context_.version, context_.builder, context_.diagnostics, context_.span};
    try {
      if (respelling({expr, scope_, trial}).empty() && trial.needs.settings.empty() && trial.needs.preparations.empty())
        return std::nullopt;
    } catch (const Failure &) {
      return literal(*expr.constant, expr.type, context_);
    }
    return literal(*expr.constant, expr.type, context_);
  }

  Sql usual(const Expr &expr, bool distinct, std::string_view negation) {
    std::vector<Sql> arguments;
    for (const Expr *argument : writtenArguments(expr, scope_, context_))
      arguments.push_back(scope_.print(argument));
    auto operand = [&](size_t index) { return arguments[index].above(Precedence::Comparison); };
    // Hive 2 reads `a + b IS NULL` as `a + (b IS NULL)`.
    auto atom = [&] { return arguments[0].atLeast(Precedence::Primary); };

    if (const Operator *op = find(infixOperators, expr))
      return infix(*op, arguments, negation);
    if (const Operator *op = find(prefixOperators, expr))
      return {fmt::format("{}{}", op->symbol, atom()), op->precedence};
    if (const Operator *op = find(postfixOperators, expr))
      return {fmt::format("{} {}", atom(), op->symbol), op->precedence};
    switch (expr.op()) {
    case Op::In:
      return {fmt::format("{} {}IN ({})", operand(0), negation, list(std::span(arguments).subspan(1))),
              Precedence::Comparison};
    case Op::Between:
      return {fmt::format("{} {}BETWEEN {} AND {}", operand(0), negation, operand(1), operand(2)),
              Precedence::Comparison};
    case Op::Case:
      return choice(arguments);
    case Op::Field:
      return {atom() + "." + identifier(expr.arguments[1]->constant->string())};
    case Op::Index:
      return {fmt::format("{}[{}]", atom(), arguments[1].text)};
    default:
      std::string name =
          expr.function->userCode != nullptr ? functionName(expr.function->name) : std::string(expr.function->name);
      return {fmt::format("{}({}{})", name, distinct ? "DISTINCT " : "",
                          expr.is(Op::Count) && arguments.empty() ? "*" : list(arguments))};
    }
  }

  Sql cast(const Expr *operand, Type type) {
    if (operand->type.is(TypeKind::Void) || (operand->constant != nullptr && operand->constant->isNull()))
      return literal({}, type, context_);
    if (type.isScalar())
      return castTo(scope_.print(operand), type, context_);
    return convertParts(operand, type);
  }

  /// Hive casts no collection, but one can be made anew from its parts, if their number is known.
  Sql convertParts(const Expr *operand, Type type) {
    Builder &builder = context_.builder;
    std::string_view maker = operand->function != nullptr ? operand->function->name : "";
    Exprs parts;
    if (maker == "array" || maker == "map") {
      for (const Expr *part : operand->arguments)
        parts.push_back(builder.convert(part, maker == "array"        ? type.element()
                                              : parts.size() % 2 == 0 ? type.key()
                                                                      : type.value()));
    } else if (type.is(TypeKind::Struct) && operand->deterministic) {
      for (auto [index, field] : llvm::enumerate(type.fields())) {
        const Expr *part = maker == "struct" ? operand->arguments[index]
                           : maker == "named_struct"
                               ? operand->arguments[2 * index + 1]
                               : builder.call(".", {operand, builder.string(operand->type.fields()[index].name)});
        parts.insert(parts.end(), {builder.string(field.name), builder.convert(part, field.type)});
      }
    }
    if (parts.empty())
      throw Failure("{} cannot convert {} to {}", context_.version.title, operand->type, type)
          .help("make the value with parts of the right types");
    std::vector<Sql> printed;
    for (const Expr *part : parts)
      printed.push_back(scope_.print(part));
    std::string made = fmt::format("{}({})", type.is(TypeKind::Struct) ? "named_struct" : maker, list(printed));
    if (!type.is(TypeKind::Struct) || maker.ends_with("struct"))
      return {made};
    return {fmt::format("if({}, NULL, {})", scope_.print(builder.call("isnull", {operand})).text, made)};
  }

  sql::Scope &scope_;
  Context &context_;
};

} // namespace

Sql spell(const Expr &expr, sql::Scope &scope, Context &context, bool distinct) {
  try {
    if (expr.isLiteral())
      return literal(*expr.constant, expr.type, context);
    if (expr.kind == ExprKind::Variable)
      return {stringLiteral(*expr.text)};
    return CallSpeller(scope, context).call(expr, distinct);
  } catch (const Failure &failure) {
    context.report(failure, expr.span);
    return {"NULL"};
  }
}

} // namespace eltc::hiveql
