#include "backend/hiveql/Fences.h"

#include "ir/nodes/Walk.h"

#include <algorithm>

namespace eltc::hiveql {
namespace {

using namespace ir;

/// The worst that Hive may push down to a node.
enum class Pushed : uint8_t { Nothing, Condition, Constant };

bool readsNoColumn(const Expr *expr) { return readsOnly(expr, ColumnSet()); }

Pushed pushedBelow(const Rel &rel, Pushed above) {
  if (const auto *sort = rel.as<Sort>(); sort != nullptr && sort->limit)
    return Pushed::Nothing;
  if (const auto *project = rel.as<Project>(); project != nullptr && above != Pushed::Nothing)
    return std::ranges::any_of(project->items, readsNoColumn, &Item::expr) ? Pushed::Constant : above;
  if (rel.as<Filter>() != nullptr || rel.as<Join>() != nullptr)
    forEachExpr(rel.op, [&](const Expr *condition) {
      bool isConstant = std::ranges::any_of(conjuncts(condition), readsNoColumn);
      above = std::max(above, isConstant ? Pushed::Constant : Pushed::Condition);
    });
  return above;
}

const Rel *fence(const Rel *rel, Pushed above, Builder &builder) {
  const auto *grouping = rel->as<Aggregate>();
  bool isTotal = grouping != nullptr && grouping->keys.empty();
  std::vector<const Rel *> inputs = rel->inputs;
  for (const Rel *&input : inputs)
    input = fence(input, isTotal ? Pushed::Nothing : pushedBelow(*rel, above), builder);
  rel = withInputs(builder, rel, std::move(inputs));
  return isTotal && above == Pushed::Constant ? builder.rel(Sort{.limit = 1}, {rel}, rel->span) : rel;
}

} // namespace

const Rel *fenceTotals(const Rel *rel, Builder &builder) { return fence(rel, Pushed::Nothing, builder); }

} // namespace eltc::hiveql
