#include "backend/local/Windows.h"

#include "backend/local/Operators.h"
#include "backend/local/Representation.h"
#include "ir/kernels/Calendar.h"

#include <fmt/ranges.h>

namespace eltc::local {
namespace {

using Bound = ir::Frame::Bound;

bool hasOffset(Bound bound) { return bound.kind == Bound::Kind::Preceding || bound.kind == Bound::Kind::Following; }

/// DuckDB gives -0.0 back as 0.0 in a column that is itself a key.
std::string keyOf(const ir::Expr *expr, sql::Scope &scope) {
  std::string key = scope.print(expr).atLeast(sql::Precedence::Primary);
  return expr->type.isFloating() ? key + " + 0" : key;
}

/// A sort key as a number that a RANGE's offset can be added to without overflow.
struct Scale {
  std::string key;
  /// What an offset of one stands for. Hive finds unequal strings or booleans further apart than any offset.
  int64_t unit = 1;
};

Scale scaleOf(const std::string &key, Type type) {
  if (type.isInteger())
    return {fmt::format("CAST({} AS {})", key, type.is(TypeKind::BigInt) ? "HUGEINT" : "BIGINT")};
  if (type.is(TypeKind::Decimal))
    return {sqlCast(key, Type::decimal(Type::maxPrecision, type.scale()))};
  if (type.isFloating())
    return {sqlCast(key, TypeKind::Double)};
  if (type.is(TypeKind::Date))
    return {key + " - DATE '1970-01-01'"};
  if (type.isTemporal())
    return {fmt::format("epoch_us({})", key), microsPerSecond};
  return {key, 0};
}

std::string spellBound(Bound bound, int64_t unit) {
  if (bound.kind == Bound::Kind::UnboundedPreceding)
    return "UNBOUNDED PRECEDING";
  if (bound.kind == Bound::Kind::UnboundedFollowing)
    return "UNBOUNDED FOLLOWING";
  if (bound.kind == Bound::Kind::CurrentRow || unit == 0)
    return "CURRENT ROW";
  return fmt::format("{} {}", bound.offset * unit, bound.kind == Bound::Kind::Preceding ? "PRECEDING" : "FOLLOWING");
}

} // namespace

std::string overClause(const ir::WindowCall &call, sql::Scope &scope) {
  const std::optional<ir::Frame> &frame = call.frame;
  bool measuresKey = frame && !frame->rows && (hasOffset(frame->start) || hasOffset(frame->end));
  int64_t unit = measuresKey ? 0 : 1;

  std::vector<std::string> partition;
  for (const ir::Expr *expr : call.partitionBy)
    partition.push_back(keyOf(expr, scope));
  std::vector<std::string> order;
  for (const ir::SortKey &key : call.orderBy) {
    std::string text = keyOf(key.expr, scope);
    if (measuresKey) {
      Scale scale = scaleOf(text, key.expr->type);
      text = scale.key;
      unit = scale.unit;
    }
    order.push_back(
        fmt::format("{} {} NULLS {}", text, key.descending ? "DESC" : "ASC", key.nullsFirst ? "FIRST" : "LAST"));
  }

  std::vector<std::string> clauses;
  if (!partition.empty())
    clauses.push_back(fmt::format("PARTITION BY {}", fmt::join(partition, ", ")));
  if (!order.empty())
    clauses.push_back(fmt::format("ORDER BY {}", fmt::join(order, ", ")));
  if (frame)
    clauses.push_back(fmt::format("{} BETWEEN {} AND {}", frame->rows ? "ROWS" : "RANGE",
                                  spellBound(frame->start, unit), spellBound(frame->end, unit)));
  return fmt::format(" OVER ({})", fmt::join(clauses, " "));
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
