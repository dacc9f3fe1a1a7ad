#include "frontend/bind/Constants.h"
#include "frontend/bind/Pipelines.h"

namespace eltc::bind {
namespace {

std::vector<ast::SortKey> ascending(const ast::Exprs &keys) {
  std::vector<ast::SortKey> sorted;
  for (const ast::Expr *key : keys)
    sorted.push_back({key});
  return sorted;
}

ir::Exprs exprsOf(const std::vector<ir::SortKey> &keys) {
  ir::Exprs exprs;
  for (const ir::SortKey &key : keys)
    exprs.push_back(key.expr);
  return exprs;
}

} // namespace

std::vector<ir::SortKey> PipelineBinder::bindKeyColumns(const std::vector<ast::SortKey> &keys, std::string_view what) {
  for (const ast::SortKey &key : keys)
    if (key.expr->as<ast::Number>() != nullptr)
      diagnostics()
          .error("sort-by-position", key.expr->span, "columns have no positions, so a number is no key")
          .help("write the column's name");
  Evaluation evaluation(*this, what, true);
  std::vector<ir::SortKey> bound = evaluation.binder().bindSortKeys(keys).value_or(std::vector<ir::SortKey>());
  std::erase_if(bound, [](const ir::SortKey &key) { return key.expr->constant != nullptr; });
  const ir::Rel *input = evaluation.input();
  std::vector<ir::Item> computed;
  for (ir::SortKey &key : bound) {
    if (std::ranges::count(input->columns, key.expr->column) == 0) {
      computed.push_back({builder().column("sort_key", key.expr->type), key.expr});
      key.expr = builder().read(computed.back().column, key.expr->span);
    }
  }
  rows_.rel = builder().extend(input, computed);
  return bound;
}

void PipelineBinder::apply(const ast::OrderBy &order, Span span) {
  rows_.ordering = {.keys = bindKeyColumns(order.keys, "`order by`"), .total = true, .entry = map_.orders.size()};
  map_.orders.push_back({span});
}

void PipelineBinder::apply(const ast::SortBy &sort, Span span) {
  rows_.ordering = {.keys = bindKeyColumns(sort.keys, "`sort by`"),
                    .distributeBy = rows_.ordering.distributeBy,
                    .entry = map_.orders.size()};
  map_.orders.push_back({span});
}

void PipelineBinder::apply(const ast::DistributeBy &distribute, Span /*span*/) {
  rows_.ordering = {.distributeBy = exprsOf(bindKeyColumns(ascending(distribute.keys), "`distribute by`"))};
}

void PipelineBinder::apply(const ast::ClusterBy &cluster, Span span) {
  std::vector<ir::SortKey> keys = bindKeyColumns(ascending(cluster.keys), "`cluster by`");
  rows_.ordering = {.keys = keys, .distributeBy = exprsOf(keys), .entry = map_.orders.size()};
  map_.orders.push_back({span});
}

void PipelineBinder::apply(const ast::Limit &limit, Span span) {
  const ir::Expr *count = bindConstant(place_, *limit.count, "a limit", TypeKind::BigInt);
  count = requireValue(place_, count, limit.count->span, "a limit");
  const Value *value = count != nullptr ? count->constant : nullptr;
  if (value != nullptr && (value->integer() < 0 || !std::in_range<int32_t>(value->integer())))
    diagnostics().error("limit-range", limit.count->span, "a limit is from 0 to 2147483647, not {}", value->integer());
  if (rows_.ordering.entry)
    map_.orders[*rows_.ordering.entry].honoured = true;
  rows_.rel = builder().rel(ir::Sort{rows_.ordering.keys, value != nullptr ? value->integer() : 0}, {rows_.rel}, span);
  rows_.ordering.limited = rows_.rel;
}

const ir::Rel *PipelineBinder::honourOrder(const ir::Rel *rel, Span span) {
  const Ordering &ordering = rows_.ordering;
  if (ordering.entry)
    map_.orders[*ordering.entry].honoured = true;
  if (ordering.empty() || rel == ordering.limited)
    return rel;
  if (ordering.total)
    return builder().rel(ir::Sort{ordering.keys}, {rel}, span);
  return builder().rel(ir::Distribute{ordering.distributeBy, ordering.keys}, {rel}, span);
}

const ir::Rel *PipelineBinder::project(const ir::Rel *input, std::vector<ir::Item> items, Span span) {
  for (const ir::SortKey &key : rows_.ordering.keys)
    items.push_back({key.expr->column, key.expr});
  for (const ir::Expr *key : rows_.ordering.distributeBy)
    items.push_back({key->column, key});
  ir::ColumnSet seen;
  std::erase_if(items, [&](const ir::Item &item) { return item.expr == nullptr || !seen.insert(item.column).second; });
  return builder().rel(ir::Project{std::move(items)}, {input}, span);
}

} // namespace eltc::bind
