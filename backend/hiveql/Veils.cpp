#include "backend/hiveql/Veils.h"

#include "ir/nodes/Walk.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/SetOperations.h>

#include <algorithm>

namespace eltc::hiveql {
namespace {

using namespace ir;

/// Tells which values of a relation are constant, or come from a column that one of its conditions tests.
class Knowledge {
public:
  explicit Knowledge(const Rel *rel) { learn(rel); }

  bool covers(const Expr *value) const {
    ColumnSet origins = originsOf(value);
    return origins.empty() || llvm::set_intersects(origins, tested_);
  }

  /// Whether the values share a column that they are made from.
  bool relates(const Expr *one, const Expr *other) const {
    return llvm::set_intersects(originsOf(one), originsOf(other));
  }

  bool comesFromGroupingSets(const Expr *value) const { return llvm::set_intersects(originsOf(value), keysOfSets_); }

private:
  void learn(const Rel *rel) {
    for (const Rel *input : rel->inputs)
      learn(input);
    if (rel->as<Filter>() != nullptr || rel->as<Join>() != nullptr) {
      forEachExpr(rel->op, [&](const Expr *condition) { tested_.insert_range(originsOf(condition)); });
    } else if (const auto *project = rel->as<Project>()) {
      define(project->items);
    } else if (const auto *grouping = rel->as<Aggregate>()) {
      define(grouping->keys);
      for (const Item &key : grouping->keys)
        if (!grouping->sets.empty())
          keysOfSets_.insert_range(originsOf(key.column));
    } else if (const auto *set = rel->as<SetOperation>()) {
      for (auto [column, left, right] : llvm::zip(set->columns, set->left, set->right)) {
        ColumnSet both = originsOf(left);
        both.insert_range(originsOf(right));
        origins_[column] = std::move(both);
      }
    } else if (const auto *values = rel->as<Values>(); values != nullptr && values->rows.size() == 1) {
      for (ColumnId column : values->columns)
        origins_.try_emplace(column);
    }
  }

  void define(const std::vector<Item> &items) {
    for (const Item &item : items)
      origins_.try_emplace(item.column, originsOf(item.expr));
  }

  ColumnSet originsOf(ColumnId column) const { return origins_.lookup_or(column, ColumnSet{column}); }

  ColumnSet originsOf(const Expr *expr) const {
    ColumnSet origins;
    walk(expr, [&](const Expr *part) {
      if (part->column != nullptr)
        origins.insert_range(originsOf(part->column));
    });
    return origins;
  }

  /// The columns of tables, and the like, that each computed column is made from.
  llvm::DenseMap<ColumnId, ColumnSet> origins_;
  ColumnSet tested_;
  ColumnSet keysOfSets_;
};

const Rel *veilKeys(const Rel *rel, Builder &builder) {
  Aggregate aggregate = *rel->as<Aggregate>();
  Knowledge knowledge(rel->input());
  std::vector<Item> veiled;
  for (Item &key : aggregate.keys) {
    auto isAggregated = [&](const AggregateCall &call) {
      return !call.call->is(Op::Grouping) && knowledge.relates(call.call, key.expr);
    };
    if (!knowledge.comesFromGroupingSets(key.expr) &&
        (aggregate.sets.empty() || (!knowledge.covers(key.expr) && llvm::none_of(aggregate.aggregates, isAggregated))))
      continue;
    const Expr *surely = builder.call("<", {builder.call("rand", {}), builder.literal(1, TypeKind::Int)});
    veiled.push_back(
        {builder.columnLike(key.column), builder.call("if", {surely, key.expr, builder.null(key.expr->type)})});
    const Expr *known = std::exchange(key.expr, builder.read(veiled.back().column));
    for (AggregateCall &call : aggregate.aggregates) {
      if (!call.call->is(Op::Grouping))
        continue;
      Exprs arguments = call.call->arguments;
      std::ranges::replace_if(arguments, [&](const Expr *argument) { return equal(argument, known); }, key.expr);
      call.call = builder.withArguments(call.call, std::move(arguments));
    }
  }
  return veiled.empty() ? rel : builder.rel(std::move(aggregate), {builder.extend(rel->input(), veiled)}, rel->span);
}

} // namespace

const Rel *veilKnownKeys(const Rel *rel, Builder &builder) {
  bool hasSeenSets = false;
  return rewrite(builder, rel, [&](const Rel *node) {
    const auto *aggregate = node->as<Aggregate>();
    hasSeenSets |= aggregate != nullptr && !aggregate->sets.empty();
    return aggregate != nullptr && hasSeenSets ? veilKeys(node, builder) : node;
  });
}

} // namespace eltc::hiveql
