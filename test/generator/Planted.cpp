#include "test/generator/Planted.h"

#include "passes/analysis/Properties.h"

namespace eltc::generator {

using namespace ir;

namespace {

/// Gives null where it does not apply.
using Rule = std::function<const Rel *(Builder &, const Rel *)>;

Pass everywhere(std::string_view name, Rule rule) {
  return {name, Phase::Optimize, [rule = std::move(rule)](Job &job, PassContext &context) {
            auto apply = [&](const Rel *rel) {
              const Rel *changed = rule(context.builder, rel);
              return changed != nullptr ? changed : rel;
            };
            for (Step &step : job.steps)
              rewriteRoots(step, [&](const Rel *root) { return rewrite(context.builder, root, apply); });
          }};
}

bool isJoin(const Rel *rel, JoinKind kind) { return rel->as<Join>() != nullptr && rel->as<Join>()->kind == kind; }

/// The operator, with the condition tested on one of its inputs.
const Rel *withFiltered(Builder &builder, const Rel *rel, size_t input, const Expr *condition) {
  if (!readsOnly(condition, setOf(rel->inputs[input]->columns)))
    return nullptr;
  std::vector<const Rel *> inputs = rel->inputs;
  inputs[input] = builder.filter(inputs[input], condition);
  return withInputs(builder, rel, std::move(inputs));
}

/// Moves a filter into an input of the operator below it.
Rule filterPast(bool (*isBarrier)(const Rel *), size_t input = 0) {
  return [=](Builder &builder, const Rel *rel) -> const Rel * {
    if (rel->as<Filter>() == nullptr || !isBarrier(rel->input()))
      return nullptr;
    return withFiltered(builder, rel->input(), input, rel->as<Filter>()->condition);
  };
}

/// Also tests a term of a join's condition on the left rows, which the join keeps if they fail it.
Rule conditionIntoLeft(JoinKind kind) {
  return [=](Builder &builder, const Rel *rel) -> const Rel * {
    for (const Expr *term : conjuncts(isJoin(rel, kind) ? rel->as<Join>()->condition : nullptr))
      if (const Rel *filtered = withFiltered(builder, rel, 0, term))
        return filtered;
    return nullptr;
  };
}

/// Restates a filter by the definitions of the operator below it, and moves it there.
template <typename Below> Rule filterThrough(std::vector<Item> Below::*items) {
  return [=](Builder &builder, const Rel *rel) -> const Rel * {
    const Below *below = rel->as<Filter>() != nullptr ? rel->input()->template as<Below>() : nullptr;
    if (below == nullptr)
      return nullptr;
    Substitution definitions;
    for (const Item &item : below->*items)
      definitions[item.column] = item.expr;
    return withFiltered(builder, rel->input(), 0, substitute(builder, rel->as<Filter>()->condition, definitions));
  };
}

/// Skips the operator below a projection that reads only its first input.
Rule dropUnread(bool (*isDropped)(const Rel *)) {
  return [=](Builder &builder, const Rel *rel) -> const Rel * {
    if (rel->as<ir::Project>() == nullptr || !isDropped(rel->input()))
      return nullptr;
    const Rel *kept = rel->input()->inputs[0];
    bool isUnread = std::ranges::all_of(rel->as<ir::Project>()->items,
                                        [&](const Item &item) { return readsOnly(item.expr, setOf(kept->columns)); });
    return isUnread ? withInputs(builder, rel, {kept}) : nullptr;
  };
}

const Rel *strengthenUnderAnyFilter(Builder &builder, const Rel *rel) {
  const Rel *join = rel->as<Filter>() != nullptr ? rel->input() : nullptr;
  if (join == nullptr || !isJoin(join, JoinKind::Left) ||
      !passes::readsAny(rel->as<Filter>()->condition, setOf(join->right()->columns)))
    return nullptr;
  return withInputs(builder, rel, {builder.rel(Join{JoinKind::Inner, join->as<Join>()->condition}, join->inputs)});
}

/// `(a left join b) join c` becomes `a left join (b join c)`.
const Rel *joinBeforeOuterJoin(Builder &builder, const Rel *rel) {
  if (rel->as<Join>() == nullptr || isJoin(rel, JoinKind::Full) || !isJoin(rel->left(), JoinKind::Left))
    return nullptr;
  const Rel *inner = withInputs(builder, rel, {rel->left()->right(), rel->right()});
  const Expr *condition = rel->as<Join>()->condition;
  if (condition != nullptr && passes::readsAny(condition, setOf(rel->left()->left()->columns)))
    return nullptr;
  return withInputs(builder, rel->left(), {rel->left()->left(), inner});
}

const Rel *emptyTotalOfNothing(Builder &builder, const Rel *rel) {
  const Values *input = rel->as<Aggregate>() != nullptr ? rel->input()->as<Values>() : nullptr;
  return input != nullptr && input->rows.empty() ? builder.rel(Values{rel->columns}, {}) : nullptr;
}

const Rel *equalsItself(Builder &builder, const Rel *rel) {
  return withExprs(builder, rel, [&](const Expr *expr) {
    return rewrite(builder, expr, [&](const Expr *part) {
      return part->is(Op::Equal) && equal(part->arguments[0], part->arguments[1]) ? builder.boolean(true) : part;
    });
  });
}

} // namespace

std::vector<Pass> plantedRules() {
  auto isLeftJoin = [](const Rel *rel) { return isJoin(rel, JoinKind::Left); };
  return {
      everywhere("filter-into-padded-side", filterPast(isLeftJoin, 1)),
      everywhere("filter-past-limit", filterPast([](const Rel *rel) { return rel->as<Sort>() != nullptr; })),
      everywhere("filter-past-window", filterPast([](const Rel *rel) { return rel->as<Window>() != nullptr; })),
      everywhere("filter-past-grouping-sets", filterThrough(&Aggregate::keys)),
      everywhere("filter-past-random-value", filterThrough(&ir::Project::items)),
      everywhere("condition-into-preserved-side", conditionIntoLeft(JoinKind::Left)),
      everywhere("condition-into-anti-join-input", conditionIntoLeft(JoinKind::Anti)),
      everywhere("strengthen-under-any-filter", strengthenUnderAnyFilter),
      everywhere("join-before-outer-join", joinBeforeOuterJoin),
      everywhere("drop-unread-outer-join", dropUnread(isLeftJoin)),
      everywhere("drop-unread-lateral-view", dropUnread([](const Rel *rel) { return rel->as<Lateral>() != nullptr; })),
      everywhere("empty-total-of-nothing", emptyTotalOfNothing),
      everywhere("equals-itself", equalsItself),
  };
}

} // namespace eltc::generator
