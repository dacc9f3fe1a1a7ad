#include "backend/sql/Spelling.h"

#include "backend/sql/Layout.h"

#include <fmt/ranges.h>
#include <llvm/ADT/StringExtras.h>

#include <array>

namespace eltc::sql {
namespace {

std::string frameBound(ir::Frame::Bound bound) {
  using enum ir::Frame::Bound::Kind;
  switch (bound.kind) {
  case UnboundedPreceding:
    return "UNBOUNDED PRECEDING";
  case UnboundedFollowing:
    return "UNBOUNDED FOLLOWING";
  case CurrentRow:
    return "CURRENT ROW";
  default:
    // Hive refuses an offset of 0.
    if (bound.offset == 0)
      return "CURRENT ROW";
    return fmt::format("{} {}", bound.offset, bound.kind == Preceding ? "PRECEDING" : "FOLLOWING");
  }
}

} // namespace

std::string_view Spelling::joinKeyword(ir::JoinKind kind) {
  static constexpr auto keywords =
      std::to_array<std::string_view>({"JOIN", "LEFT JOIN", "RIGHT JOIN", "FULL JOIN", "SEMI JOIN", "ANTI JOIN"});
  return keywords[static_cast<size_t>(kind)];
}

std::vector<Sql> Spelling::joinCondition(const ir::Exprs &terms, Scope &scope) {
  std::vector<Sql> printed;
  printed.reserve(terms.size());
  for (const ir::Expr *term : terms)
    printed.push_back(scope.print(term));
  return printed;
}

std::string Spelling::groupingSets(std::span<const std::string> keys, const std::vector<std::vector<size_t>> &sets) {
  std::vector<std::string> lists;
  for (const std::vector<size_t> &set : sets) {
    std::vector<std::string_view> members;
    members.reserve(set.size());
    for (size_t position : set)
      members.emplace_back(keys[position]);
    lists.push_back(fmt::format("({})", fmt::join(members, ", ")));
  }
  return fmt::format("GROUPING SETS ({})", fmt::join(lists, ", "));
}

std::string Spelling::direction(const ir::SortKey &key) {
  return fmt::format("{} NULLS {}", key.descending ? " DESC" : "", key.nullsFirst ? "FIRST" : "LAST");
}

std::string Spelling::over(const ir::WindowCall &call, Scope &scope) {
  std::vector<std::string> partition;
  std::vector<std::string> order;
  std::vector<std::string> parts;
  for (const ir::Expr *key : call.partitionBy)
    partition.push_back(scope.print(key).text);
  for (const ir::SortKey &key : call.orderBy)
    order.push_back(scope.print(key.expr).text + direction(key));
  if (!partition.empty())
    parts.push_back(fmt::format("PARTITION BY {}", fmt::join(partition, ", ")));
  if (!order.empty())
    parts.push_back(fmt::format("ORDER BY {}", fmt::join(order, ", ")));
  if (call.frame)
    parts.push_back(fmt::format("{} BETWEEN {} AND {}", call.frame->rows ? "ROWS" : "RANGE",
                                frameBound(call.frame->start), frameBound(call.frame->end)));
  std::string line = fmt::format("OVER ({})", fmt::join(parts, " "));
  constexpr size_t roomForCallAndName = 30;
  return line.size() + roomForCallAndName <= lineWidth ? line : "OVER " + parenthesized(llvm::join(parts, "\n"));
}

} // namespace eltc::sql
