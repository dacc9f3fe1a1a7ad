#include "backend/local/Windows.h"

#include "backend/local/Operators.h"
#include "backend/local/Representation.h"
#include "ir/kernels/Calendar.h"

#include <fmt/ranges.h>

#include <limits>

namespace eltc::local {
namespace {

using Bound = ir::Frame::Bound;
using sql::hasOffset;
using sql::measuresKey;

/// DuckDB gives -0.0 back as 0.0 in a column that is itself a key.
std::string keyOf(const ir::Expr *expr, sql::Scope &scope) {
  std::string key = scope.print(expr).atLeast(sql::Precedence::Primary);
  return expr->type.isFloating() ? "(" + key + " + 0)" : key;
}

/// How a RANGE's offsets are counted on its key. Hive's frame always turns at the first row that is further away than
/// the offset, so `between 3 preceding and 1 preceding` leaves out the rows at a distance of exactly 1.
struct Ruler {
  /// A number that the offsets can be added to without overflow.
  std::string key;
  /// The greatest distance that is within the offset, and the least that is beyond it.
  std::string within;
  std::string beyond;
};

Ruler rulerOf(const std::string &key, Type type, int64_t offset) {
  auto whole = [&](std::string number) {
    return Ruler{std::move(number), std::to_string(offset), std::to_string(offset + 1)};
  };
  if (type.isInteger())
    return whole(fmt::format("CAST({} AS {})", key, type.is(TypeKind::BigInt) ? "HUGEINT" : "BIGINT"));
  if (type.is(TypeKind::Date))
    return whole(key + " - DATE '1970-01-01'");
  if (type.is(TypeKind::Decimal)) {
    // Hive drops the fraction of the distance.
    Type wide = Type::decimal(Type::maxPrecision, type.scale());
    return {sqlCast(key, wide), sqlCast(fmt::format("'{}.{}'", offset, std::string(type.scale(), '9')), wide),
            sqlCast(std::to_string(offset + 1), wide)};
  }
  if (type.isFloating()) {
    std::string real = sqlCast(key, TypeKind::Double);
    return {real, std::to_string(offset),
            fmt::format("{0} + (least(abs({1}), 1e300) + {0}) * {2:e}", offset, real,
                        std::numeric_limits<double>::epsilon())};
  }
  // Of a timestamp, Hive counts whole seconds. Gaps between them keep their fractions in order, and out of the count.
  std::string micros = fmt::format("CAST(epoch_us({}) AS HUGEINT)", key);
  std::string gap = std::to_string((4 * offset + 2) * microsPerSecond);
  return {fmt::format("4 * {0} - 3 * (({0} % {1} + {1}) % {1})", micros, microsPerSecond), gap, gap};
}

std::string overClause(const ir::WindowCall &call, sql::Scope &scope) {
  auto ruler = [&](int64_t offset) {
    return rulerOf(keyOf(call.orderBy[0].expr, scope), call.orderBy[0].expr->type, offset);
  };
  auto spellBound = [&](Bound bound, Bound::Kind outward) -> std::string {
    if (bound.kind == Bound::Kind::CurrentRow || (hasOffset(bound) && bound.offset == 0))
      return "CURRENT ROW";
    std::string distance = hasOffset(bound) ? std::to_string(bound.offset) : "UNBOUNDED";
    if (hasOffset(bound) && measuresKey(call))
      distance = bound.kind == outward ? ruler(bound.offset).within : ruler(bound.offset).beyond;
    return distance + (bound.kind < Bound::Kind::CurrentRow ? " PRECEDING" : " FOLLOWING");
  };

  std::vector<std::string> partition;
  for (const ir::Expr *expr : call.partitionBy)
    partition.push_back(keyOf(expr, scope));
  std::vector<std::string> order;
  for (const ir::SortKey &key : call.orderBy)
    order.push_back(fmt::format("{} {} NULLS {}", measuresKey(call) ? ruler(0).key : keyOf(key.expr, scope),
                                key.descending ? "DESC" : "ASC", key.nullsFirst ? "FIRST" : "LAST"));

  std::vector<std::string> clauses;
  if (!partition.empty())
    clauses.push_back(fmt::format("PARTITION BY {}", fmt::join(partition, ", ")));
  if (!order.empty())
    clauses.push_back(fmt::format("ORDER BY {}", fmt::join(order, ", ")));
  // Without an order, all rows are peers.
  if (call.frame && (call.frame->rows || !order.empty()))
    clauses.push_back(fmt::format("{} BETWEEN {} AND {}", call.frame->rows ? "ROWS" : "RANGE",
                                  spellBound(call.frame->start, Bound::Kind::Preceding),
                                  spellBound(call.frame->end, Bound::Kind::Following)));
  return fmt::format(" OVER ({})", fmt::join(clauses, " "));
}

/// For a row whose key is NULL, Hive puts every bound with an offset at the partition's end, but for a start that
/// precedes. Nothing if that makes the frame the one of standard SQL.
std::optional<ir::Frame> frameOfNullKey(const ir::WindowCall &call) {
  using enum Bound::Kind;
  if (!measuresKey(call))
    return std::nullopt;
  auto [rows, start, end] = *call.frame;
  if (start.kind == Following && start.offset > 0)
    return ir::Frame{.rows = true, .start = {Following, 2}, .end = {Following, 1}};
  if (hasOffset(end) && end.offset > 0 && call.orderBy[0].nullsFirst)
    return ir::Frame{.start = {UnboundedPreceding}, .end = {UnboundedFollowing}};
  return std::nullopt;
}

} // namespace

std::string spellWindow(const ir::WindowCall &call, sql::Scope &scope, OverUser spell) {
  std::string usual = spell(overClause(call, scope));
  ir::WindowCall ofNull = call;
  ofNull.frame = frameOfNullKey(call);
  if (!ofNull.frame)
    return usual;
  return fmt::format("CASE WHEN {} IS NULL THEN {} ELSE {} END", keyOf(call.orderBy[0].expr, scope),
                     spell(overClause(ofNull, scope)), usual);
}

std::string spellWindowFunction(const ir::Expr &call, std::string_view over, sql::Scope &scope) {
  std::string_view name = call.function->name;
  std::span arguments = call.arguments;
  std::string_view nulls;
  if ((name == "first_value" || name == "last_value") && arguments.size() == 2) {
    nulls = *arguments[1]->constant == Value(true) ? " IGNORE NULLS" : "";
    arguments = arguments.first(1);
  }
  return sqlCast(fmt::format("{}({}{}){}", name, commaSeparated(arguments, scope), nulls, over), call.type);
}

} // namespace eltc::local
