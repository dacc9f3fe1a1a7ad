#include "passes/legalize/Correlation.h"

#include "passes/analysis/Properties.h"

#include <algorithm>

namespace eltc::passes {

using namespace ir;

namespace {

void requireNothingPulled(const Decorrelated &input, const Rel *rel, std::string_view where) {
  if (!input.conditions.empty() || !input.deferred.empty())
    throw UnsupportedCorrelation{input.conditions.empty() ? rel->span : input.conditions[0]->span, where};
}

} // namespace

Decorrelated Decorrelator::pullUp(const Rel *rel) {
  if (rel->inputs.empty() || outer_.empty())
    return {rel};
  if (rel->as<Join>() != nullptr)
    return pullUpJoin(rel);
  if (rel->as<SetOperation>() != nullptr) {
    for (const Rel *side : rel->inputs)
      requireNothingPulled(pullUp(side), rel, "inside a set operation");
    return {rel};
  }
  Decorrelated input = pullUp(rel->input());
  rel = withExprs(builder_, rel, [&](const Expr *expr) { return substitute(builder_, expr, input.deferred); });
  if (input.alwaysHasRow)
    pullUpAboveSingleRow(input, rel);
  else
    pullUp(input, rel);
  return input;
}

void Decorrelator::pullUp(Decorrelated &input, const Rel *rel) {
  if (const auto *filter = rel->as<Filter>()) {
    input.rel = builder_.filter(input.rel, split(filter->condition, input));
    return;
  }
  if (const auto *project = rel->as<Project>())
    return pullUpProject(input, *project);

  requireUncorrelated(rel->op, "in this stage");
  const auto *sort = rel->as<Sort>();
  if (rel->as<Transform>() != nullptr)
    requireNothingPulled(input, rel, "before `transform`");
  if (rel->as<Aggregate>() != nullptr)
    pullUpAggregate(input, rel);
  else if (const auto *window = rel->as<Window>())
    pullUpWindow(input, *window);
  else if (sort != nullptr && sort->limit && !input.conditions.empty())
    pullUpLimit(input, *sort);
  else
    input.rel = withInputs(builder_, rel, {input.rel});
}

const Expr *Decorrelator::split(const Expr *condition, Decorrelated &subquery) {
  Exprs own;
  for (const Expr *term : conjuncts(condition))
    (readsAny(term, outer_) ? subquery.conditions : own).push_back(term);
  return builder_.conjunction(std::move(own));
}

/// It drops no column, since the conditions may need any.
void Decorrelator::pullUpProject(Decorrelated &input, const Project &project) {
  std::vector<Item> computed;
  for (const Item &item : project.items) {
    if (!readsAny(item.expr, outer_)) {
      if (!item.passesThrough())
        computed.push_back(item);
    } else if (item.expr->deterministic) {
      input.deferred[item.column] = item.expr;
    } else {
      throw UnsupportedCorrelation{item.expr->span, "in a value that changes from call to call"};
    }
  }
  input.rel = builder_.extend(input.rel, computed);
}

void Decorrelator::pullUpAggregate(Decorrelated &input, const Rel *rel) {
  const Aggregate &node = *rel->as<Aggregate>();
  if (!node.sets.empty())
    requireNothingPulled(input, rel, "before grouping sets");
  input.deferred.clear();
  input.alwaysHasRow = node.keys.empty() && !input.conditions.empty();
  Aggregate grouped = node;
  if (input.alwaysHasRow)
    deferValuesOfNoRows(input, grouped);
  group(input, std::move(grouped));
}

/// The join finds no group where the subquery has no rows, and so gives NULL. Counts and collections are never that.
void Decorrelator::deferValuesOfNoRows(Decorrelated &input, Aggregate &node) {
  Values none;
  Aggregate collections;
  for (AggregateCall &aggregate : node.aggregates) {
    const Expr *call = aggregate.call;
    const Expr *empty = nullptr;
    if (call->function->name.ends_with("count")) {
      empty = builder_.convert(builder_.literal(0, TypeKind::Int), call->type);
    } else if (call->function->name.starts_with("collect_")) {
      const Expr *element = builder_.read(none.columns.emplace_back(builder_.column("element", call->type.element())));
      ColumnId collected = builder_.column("empty", call->type);
      collections.aggregates.push_back({collected, builder_.withArguments(call, {element})});
      empty = builder_.read(collected);
    } else {
      continue;
    }
    ColumnId whole = std::exchange(aggregate.column, builder_.columnLike(aggregate.column));
    input.deferred[whole] = builder_.call("coalesce", {builder_.read(aggregate.column), empty});
  }
  if (!collections.aggregates.empty())
    input.ofNoRows = builder_.rel(std::move(collections), {builder_.rel(std::move(none), {})}, input.rel->span);
}

void Decorrelator::dropNullKeys(Decorrelated &subquery) {
  Exprs known;
  for (const Expr *condition : subquery.conditions)
    if (std::optional<size_t> side = innerSide(condition); side && condition->is(Op::Equal))
      known.push_back(builder_.call("isnotnull", {condition->arguments[*side]}));
  subquery.rel = builder_.filter(subquery.rel, builder_.conjunction(std::move(known)));
}

void Decorrelator::group(Decorrelated &subquery, Aggregate node) {
  changeInnerSides(subquery, [&](const Expr *inner) {
    auto known = std::ranges::find_if(node.keys, [&](const Item &key) { return equal(key.expr, inner); });
    if (known != node.keys.end())
      return builder_.read(known->column);
    ColumnId key = inner->column != nullptr ? inner->column : builder_.column("key", inner->type);
    node.keys.push_back({key, inner});
    return builder_.read(key);
  });
  subquery.rel = builder_.rel(std::move(node), {subquery.rel}, subquery.rel->span);
}

void Decorrelator::pullUpWindow(Decorrelated &input, Window window) {
  changeInnerSides(input, [&](const Expr *inner) {
    for (WindowCall &call : window.calls)
      call.partitionBy.push_back(inner);
    return inner;
  });
  input.rel = builder_.rel(std::move(window), {input.rel}, input.rel->span);
}

void Decorrelator::pullUpLimit(Decorrelated &input, const Sort &sort) {
  const Expr *numbering = builder_.call("row_number", {});
  ColumnId place = builder_.column("place", numbering->type);
  pullUpWindow(input, {{{.column = place, .call = numbering, .orderBy = sort.keys}}});
  const Expr *limit = builder_.literal(static_cast<int64_t>(*sort.limit), numbering->type);
  input.rel = builder_.filter(input.rel, builder_.call("<=", {builder_.read(place), limit}));
}

void Decorrelator::pullUpAboveSingleRow(Decorrelated &input, const Rel *rel) {
  if (const auto *filter = rel->as<Filter>()) {
    input.guards.push_back(filter->condition);
  } else if (const auto *project = rel->as<Project>(); project != nullptr && isDeterministic(*project)) {
    for (const Item &item : project->items)
      input.deferred[item.column] = item.expr;
  } else if (const auto *sort = rel->as<Sort>()) {
    if (sort->limit == 0)
      input.guards.push_back(builder_.boolean(false));
  } else {
    throw UnsupportedCorrelation{rel->span, "in a `group` without keys that this stage follows"};
  }
}

Decorrelated Decorrelator::pullUpJoin(const Rel *rel) {
  Join join = *rel->as<Join>();
  Decorrelated left = pullUp(rel->left());
  Decorrelated right = pullUp(rel->right());
  // A condition commutes with the join only on a side whose rows are neither padded nor merely looked up.
  if (left.alwaysHasRow || join.kind == JoinKind::Right || join.kind == JoinKind::Full)
    requireNothingPulled(left, rel, "on this side of this join");
  if (right.alwaysHasRow || (join.kind != JoinKind::Inner && join.kind != JoinKind::Right))
    requireNothingPulled(right, rel, "on this side of this join");
  std::ranges::copy(right.conditions, std::back_inserter(left.conditions));
  left.deferred.insert(right.deferred.begin(), right.deferred.end());

  if (join.condition != nullptr)
    join.condition = substitute(builder_, join.condition, left.deferred);
  if (join.kind == JoinKind::Inner)
    join.condition = split(join.condition, left);
  requireUncorrelated(join, "in an outer join's condition, or from two levels down");
  left.rel = builder_.rel(join, {left.rel, right.rel}, rel->span);
  return left;
}

std::optional<size_t> Decorrelator::innerSide(const Expr *condition) const {
  if (condition->deterministic && (condition->is(Op::Equal) || condition->is(Op::NullSafeEqual)))
    for (size_t side : {0, 1})
      if (!readsAny(condition->arguments[side], outer_) && readsOnly(condition->arguments[1 - side], outer_))
        return side;
  return std::nullopt;
}

bool Decorrelator::hasOnlyEqualities(const Decorrelated &subquery) const {
  return std::ranges::all_of(subquery.conditions,
                             [&](const Expr *term) { return readsOnly(term, outer_) || innerSide(term); });
}

void Decorrelator::changeInnerSides(Decorrelated &subquery, ExprRewrite change) {
  for (const Expr *&condition : subquery.conditions) {
    if (readsOnly(condition, outer_))
      continue;
    std::optional<size_t> side = innerSide(condition);
    if (!side)
      throw UnsupportedCorrelation{condition->span, "in other conditions than equalities here"};
    Exprs arguments = condition->arguments;
    arguments[*side] = change(arguments[*side]);
    condition = builder_.withArguments(condition, std::move(arguments));
  }
}

void Decorrelator::requireUncorrelated(const Operator &op, std::string_view where) const {
  forEachExpr(op, [&](const Expr *expr) {
    if (readsAny(expr, outer_))
      throw UnsupportedCorrelation{expr->span, where};
  });
}

} // namespace eltc::passes
