#include "passes/analysis/Facts.h"

#include "ir/support/Match.h"
#include "passes/analysis/Predicates.h"
#include "passes/analysis/Properties.h"

#include <llvm/ADT/EquivalenceClasses.h>
#include <llvm/ADT/STLExtras.h>

namespace eltc::passes {

using namespace ir;

namespace {

/// A larger term costs more to repeat than it is likely to save.
constexpr size_t largestFact = 100;

bool equatesColumns(const Expr *term) {
  return term->is(Op::Equal) && term->arguments[0]->column != nullptr && term->arguments[1]->column != nullptr &&
         term->arguments[0]->type == term->arguments[1]->type && equalMeansSame(term->arguments[0]->type);
}

/// The one column that a term restricts. That it is not NULL, an equality says already.
ColumnId restrictedColumn(const Expr *term) {
  ColumnSet read;
  addColumnsRead(term, read);
  return read.size() == 1 && isMovable(term) && !term->is(Op::IsNotNull) && sizeOf(term) <= largestFact ? *read.begin()
                                                                                                        : nullptr;
}

void addTerms(Exprs &facts, const Expr *condition) {
  for (const Expr *term : conjuncts(condition))
    if (equatesColumns(term) || restrictedColumn(term) != nullptr)
      facts.push_back(term);
}

} // namespace

const Exprs &Facts::of(const Rel *rel) {
  auto found = known_.find(rel);
  return (found != known_.end() ? found : known_.emplace(rel, find(rel)).first)->second;
}

Exprs Facts::find(const Rel *rel) {
  return match(
      rel->op, [&](const Project &project) { return through(of(rel->input()), project.items); },
      [&](const Aggregate &group) { return group.sets.empty() ? through(of(rel->input()), group.keys) : Exprs(); },
      [&](const Filter &filter) {
        Exprs facts = of(rel->input());
        addTerms(facts, filter.condition);
        return facts;
      },
      [&](const Join &join) {
        Exprs facts = join.kind == JoinKind::Right || join.kind == JoinKind::Full ? Exprs() : of(rel->left());
        if (join.kind == JoinKind::Inner || join.kind == JoinKind::Right)
          llvm::append_range(facts, of(rel->right()));
        if (join.kind == JoinKind::Inner)
          addTerms(facts, join.condition);
        return facts;
      },
      [&](const auto &) { return rel->inputs.size() == 1 && !rel->as<Transform>() ? of(rel->input()) : Exprs(); });
}

Exprs Facts::through(const Exprs &facts, const std::vector<Item> &items) {
  Substitution renamed;
  ColumnSet kept;
  for (const Item &item : items)
    if (!facts.empty() && item.expr->column != nullptr && kept.insert(item.expr->column).second &&
        !item.passesThrough())
      renamed[item.expr->column] = builder_.read(item.column);
  Exprs left;
  for (const Expr *fact : facts)
    if (readsOnly(fact, kept))
      left.push_back(substitute(builder_, fact, renamed));
  return left;
}

Exprs Facts::derive(const Exprs &terms, const ColumnSet &wanted) {
  llvm::EquivalenceClasses<ColumnId> equals;
  for (const Expr *term : terms)
    if (equatesColumns(term))
      equals.unionSets(term->arguments[0]->column, term->arguments[1]->column);
  Exprs derived;
  for (const Expr *term : terms) {
    ColumnId column = equals.empty() ? nullptr : restrictedColumn(term);
    if (column == nullptr || wanted.contains(column) || !equals.contains(column))
      continue;
    for (ColumnId twin : equals.members(column)) {
      const Expr *restated =
          wanted.contains(twin) ? substitute(builder_, term, {{column, builder_.read(twin)}}) : nullptr;
      if (restated != nullptr && !contains(terms, restated) && !contains(derived, restated))
        derived.push_back(restated);
    }
  }
  return derived;
}

} // namespace eltc::passes
