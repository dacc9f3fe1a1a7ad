#include "backend/local/DuckDBSpelling.h"

#include "backend/local/Aggregates.h"
#include "backend/local/Operators.h"
#include "backend/local/Representation.h"
#include "backend/local/Windows.h"

#include <fmt/ranges.h>

#include <cmath>

namespace eltc::local {
namespace {

/// Whether one kernel serves both calls. One that is not deterministic may keep a state, such as a seed's.
bool haveOneShape(const ir::Expr &left, const ir::Expr &right) {
  if (!left.function->deterministic)
    return &left == &right;
  return left.overload == right.overload && left.type == right.type &&
         std::ranges::equal(left.arguments, right.arguments, [](const ir::Expr *one, const ir::Expr *other) {
           if (one->type != other->type || (one->constant == nullptr) != (other->constant == nullptr))
             return false;
           return one->constant == nullptr || *one->constant == *other->constant;
         });
}

bool isNegativeZero(const Value &value, Type type) {
  return type.isFloating() && value.real() == 0 && std::signbit(value.real());
}

} // namespace

std::string DuckDBSpelling::identifier(std::string_view name) { return sqlIdentifier(name); }

sql::Sql DuckDBSpelling::null(Type type) { return {sqlLiteral({}, type)}; }

sql::Sql DuckDBSpelling::expression(const ir::Expr &expr, sql::Scope &scope) {
  if (expr.constant != nullptr)
    return {constant(*expr.constant, expr.type)};
  if (std::optional<sql::Sql> native = nativeOperator(expr, scope))
    return *native;
  return {kernelCall(expr, scope)};
}

std::string DuckDBSpelling::constant(const Value &value, Type type) {
  if (value.isNull() || (type.isScalar() && !isNegativeZero(value, type)))
    return sqlLiteral(value, type);
  std::string &call = constants_[{type.str(), value}];
  if (call.empty()) {
    Kernel fill = [value](Vectors, Vector &result, size_t rows) { result.fill(value, rows); };
    // DuckDB would merge an expression that holds a folded -0.0 with its twin that holds 0.0.
    call = callKernel(database_, fill, {}, type, type.isScalar() ? Volatility::Volatile : Volatility::Stable);
  }
  return call;
}

std::string DuckDBSpelling::kernelCall(const ir::Expr &call, sql::Scope &scope) {
  std::vector<std::string> passed;
  for (const ir::Expr *argument : call.arguments)
    if (argument->constant == nullptr)
      passed.push_back(scope.print(argument).text);
  return fmt::format("{}({})", functionFor(call), fmt::join(passed, ", "));
}

const std::string &DuckDBSpelling::functionFor(const ir::Expr &call) {
  for (const auto &[model, name] : functions_)
    if (haveOneShape(*model, call))
      return name;
  CallSite site = call.site(session_);
  bool isStable = call.function->deterministic && evaluation_ == Evaluation::Eager;
  std::string name = registerKernel(database_, kernelOf(call, site), site.arguments, call.type,
                                    isStable ? Volatility::Stable : Volatility::Volatile);
  return functions_.emplace_back(&call, std::move(name)).second;
}

sql::Sql DuckDBSpelling::aggregate(const ir::AggregateCall &call, sql::Scope &scope) {
  return {spellAggregate({*call.call, call.distinct, "", database_, session_, evaluation_, scope})};
}

sql::Sql DuckDBSpelling::window(const ir::WindowCall &call, sql::Scope &scope) {
  return {spellWindow(call, scope, [&](std::string_view over) {
    if (call.call->function->kind == FunctionKind::Window)
      return spellWindowFunction(*call.call, over, scope);
    return spellAggregate({*call.call, call.distinct, over, database_, session_, evaluation_, scope});
  })};
}

std::string DuckDBSpelling::values(const ir::Values &values, const sql::Names &names, sql::Scope &scope) {
  std::vector<std::string> rows;
  rows.reserve(values.rows.size());
  for (const ir::Exprs &row : values.rows)
    rows.push_back(fmt::format("({})", commaSeparated(row, scope)));
  std::vector<std::string> columns(names.size());
  std::ranges::transform(names, columns.begin(), sqlIdentifier);
  return fmt::format("SELECT * FROM (VALUES {}) AS given({})", fmt::join(rows, ", "), fmt::join(columns, ", "));
}

sql::Expansion DuckDBSpelling::lateral(const ir::Lateral &lateral, std::string_view /*alias*/,
                                       const sql::Names & /*names*/, sql::Scope &scope) {
  std::string rows = kernelCall(*lateral.call, scope);
  // Two lists unnest side by side, the shorter padded with NULLs, so a list of one keeps a row that made none.
  sql::Expansion expansion{.item = lateral.outer
                                       ? fmt::format("struct_pack(made := unnest({}), kept := unnest([0]))", rows)
                                       : fmt::format("unnest({})", rows)};
  for (size_t field = 0; field < lateral.columns.size(); ++field)
    expansion.accessors.push_back(fmt::format("{}['{}']", lateral.outer ? "['made']" : "", fieldName(field)));
  return expansion;
}

std::string DuckDBSpelling::transform(const ir::Transform & /*transform*/, const sql::Names & /*names*/,
                                      sql::Scope & /*scope*/) {
  throw std::logic_error("the engine runs a script before it spells the query");
}

/// A local run is one reducer, which is given every row.
std::string DuckDBSpelling::distribute(std::span<const std::string> /*by*/, std::span<const std::string> keys) {
  return keys.empty() ? "" : fmt::format("ORDER BY {}", fmt::join(keys, ", "));
}

} // namespace eltc::local
