#include "backend/local/Operators.h"

#include "backend/local/Representation.h"
#include "backend/sql/Comparisons.h"
#include "ir/kernels/Vector.h"

#include <fmt/ranges.h>
#include <llvm/ADT/StringRef.h>

namespace eltc::local {
namespace {

using sql::Precedence;
using sql::Sql;

/// Both take NaN as equal to itself and above all else, -0.0 as 0.0, and NULLs inside nested values as equal.
bool comparesAsHive(const ir::Expr &call) {
  const ir::Expr &first = *call.arguments[0];
  auto isHeldAlike = [&](const ir::Expr *other) { return sqlType(other->type) == sqlType(first.type); };
  if (!std::ranges::all_of(call.arguments, isHeldAlike))
    return false;
  switch (call.op()) {
  case Op::Equal:
  case Op::NotEqual:
  case Op::NullSafeEqual:
    // The order of a map's entries does not count for Hive.
    return !holdsMap(first.type);
  case Op::In:
    // DuckDB may compute the value once for each candidate, and Hive's set tells -0.0 from 0.0.
    return first.deterministic && first.type.isScalar() && !first.type.isFloating();
  case Op::Between:
    return first.deterministic && first.type.isScalar();
  default:
    // Hive orders a NULL inside a nested value first, and DuckDB last.
    return first.type.isScalar();
  }
}

/// Whether a cast leaves each value the number or the bytes that it was.
bool onlyWidens(Type from, Type to) {
  if (from.isInteger())
    return to.isInteger() && from.kind() <= to.kind();
  if (from.is(TypeKind::Decimal))
    return to.is(TypeKind::Decimal) && from.scale() == to.scale() && from.precision() <= to.precision();
  return from.is(TypeKind::Varchar) && to.is(TypeKind::String);
}

std::string infix(const ir::Expr &call, sql::Scope &scope, Precedence precedence) {
  std::vector<std::string> operands;
  operands.reserve(call.arguments.size());
  for (const ir::Expr *argument : call.arguments)
    operands.push_back(scope.print(argument).above(precedence));
  return fmt::to_string(fmt::join(operands, symbolOf(call.op())));
}

/// Unless its planner folds one of the comparisons, Hive gives up at a lower bound that is NULL in a row, and if
/// negated at an upper one too, where SQL may still decide by the other. The comparisons stay plain, for DuckDB's range
/// joins.
std::string between(const ir::Expr &call, bool negated, sql::Scope &scope) {
  auto operand = [&](size_t index) { return scope.print(call.arguments[index]).above(Precedence::Comparison); };
  auto isChoice = [](const ir::Expr *expr) { return expr->is(Op::If) || expr->is(Op::Case); };
  auto folds = [&](const ir::Expr *bound) { return bound->constant != nullptr || isChoice(bound); };
  const ir::Expr *value = call.arguments[0];
  bool isSplit =
      isChoice(value) || (value->constant != nullptr && (folds(call.arguments[1]) || folds(call.arguments[2])));
  auto unlessNull = [&](size_t bound, size_t other) {
    if (isSplit || call.arguments[other]->constant != nullptr || !call.arguments[other]->deterministic)
      return operand(bound);
    return fmt::format("CASE WHEN {} IS NOT NULL THEN {} END", operand(other), operand(bound));
  };
  return fmt::format("{} {}BETWEEN {} AND {}", operand(0), negated ? "NOT " : "",
                     negated ? unlessNull(1, 2) : operand(1), unlessNull(2, 1));
}

std::string comparison(const ir::Expr &call, sql::Scope &scope) {
  auto operand = [&](size_t index) { return scope.print(call.arguments[index]).above(Precedence::Comparison); };
  if (call.is(Op::In))
    return fmt::format("{} IN ({})", operand(0), commaSeparated(std::span(call.arguments).subspan(1), scope));
  if (call.is(Op::Between))
    return between(call, false, scope);
  return infix(call, scope, Precedence::Comparison);
}

std::string caseWhen(const ir::Exprs &parts, sql::Scope &scope) {
  std::string text = "CASE";
  for (size_t index = 0; index + 1 < parts.size(); index += 2)
    text += fmt::format(" WHEN {} THEN {}", scope.print(parts[index]).text, scope.print(parts[index + 1]).text);
  if (parts.size() % 2 == 1)
    text += " ELSE " + scope.print(parts.back()).text;
  return text + " END";
}

size_t fieldPosition(Type structure, llvm::StringRef name) {
  auto isNamed = [&](const Field &field) { return name.equals_insensitive(field.name); };
  return std::ranges::find_if(structure.fields(), isNamed) - structure.fields().begin();
}

} // namespace

bool holdsMap(Type type) { return type.is(TypeKind::Map) || std::ranges::any_of(childTypes(type), holdsMap); }

std::string symbolOf(Op op) {
  switch (op) {
  case Op::And:
    return " AND ";
  case Op::Or:
    return " OR ";
  case Op::NullSafeEqual:
    return " IS NOT DISTINCT FROM ";
  default:
    return fmt::format(" {} ", sql::symbolOf(op));
  }
}

std::optional<Sql> nativeOperator(const ir::Expr &call, sql::Scope &scope) {
  auto operand = [&] { return scope.print(call.arguments[0]).above(Precedence::Comparison); };
  switch (call.op()) {
  case Op::And:
    return Sql{infix(call, scope, Precedence::And), Precedence::And};
  case Op::Or:
    return Sql{infix(call, scope, Precedence::Or), Precedence::Or};
  case Op::Not:
    if (call.arguments[0]->is(Op::Between) && comparesAsHive(*call.arguments[0]))
      return Sql{between(*call.arguments[0], true, scope), Precedence::Comparison};
    return Sql{"NOT " + operand(), Precedence::Not};
  case Op::IsNull:
    return Sql{operand() + " IS NULL", Precedence::Comparison};
  case Op::IsNotNull:
    return Sql{operand() + " IS NOT NULL", Precedence::Comparison};
  case Op::Equal:
  case Op::NotEqual:
  case Op::Less:
  case Op::LessEqual:
  case Op::Greater:
  case Op::GreaterEqual:
  case Op::NullSafeEqual:
  case Op::In:
  case Op::Between:
    if (comparesAsHive(call))
      return Sql{comparison(call, scope), Precedence::Comparison};
    break;
  case Op::If:
  case Op::Case:
    return Sql{caseWhen(call.arguments, scope)};
  case Op::Coalesce:
    return Sql{fmt::format("COALESCE({})", commaSeparated(call.arguments, scope))};
  case Op::Cast:
    if (onlyWidens(call.arguments[0]->type, call.type))
      return Sql{sqlCast(operand(), call.type)};
    break;
  case Op::Field:
    if (Type owner = call.arguments[0]->type; owner.is(TypeKind::Struct))
      return Sql{fieldOf(operand(), fieldPosition(owner, call.arguments[1]->constant->string()))};
    break;
  default:
    break;
  }
  return std::nullopt;
}

std::string commaSeparated(std::span<const ir::Expr *const> exprs, sql::Scope &scope) {
  std::string text;
  for (const ir::Expr *expr : exprs)
    text += (text.empty() ? "" : ", ") + scope.print(expr).text;
  return text;
}

} // namespace eltc::local
