#pragma once

#include "ir/nodes/Walk.h"

namespace eltc::passes {

/// Thrown for a use of an outer column that no join can stand for.
struct UnsupportedCorrelation {
  Span span;
  /// Completes "a subquery cannot use the rows around it ...".
  std::string_view where;
};

/// A subquery whose uses of the outer row have been pulled out of it, to become the condition of a join.
struct Decorrelated {
  /// Reads no outer column.
  const ir::Rel *rel;
  /// The subquery's rows for an outer row are those of `rel` that pass these.
  ir::Exprs conditions;
  /// The subquery's columns that can only be computed after that join.
  ir::Substitution deferred = ir::Substitution();

  /// Set by an aggregate without keys. It has its one row even where `rel` has none, and `deferred` holds for both.
  bool alwaysHasRow = false;
  /// One row that `deferred` reads too, if set: the aggregates of no rows that no literal can stand for.
  const ir::Rel *ofNoRows = nullptr;
  /// What that row must pass to count.
  ir::Exprs guards;
};

class Decorrelator {
public:
  Decorrelator(ir::Builder &builder, ir::ColumnSet outer) : builder_(builder), outer_(std::move(outer)) {}

  Decorrelated pullUp(const ir::Rel *rel);

  /// Whether each condition is an equality of an inner with an outer value, or reads no inner column.
  bool hasOnlyEqualities(const Decorrelated &subquery) const;

  /// Leaves out the rows that no outer row can find, since `=` compares a NULL of theirs.
  void dropNullKeys(Decorrelated &subquery);

  /// Groups the rows by what `node` says and by the inner sides of the equalities, which then read the new keys.
  void group(Decorrelated &subquery, ir::Aggregate node);

private:
  void pullUp(Decorrelated &input, const ir::Rel *rel);
  void pullUpProject(Decorrelated &input, const ir::Project &project);
  void pullUpAggregate(Decorrelated &input, const ir::Rel *rel);
  void deferValuesOfNoRows(Decorrelated &input, ir::Aggregate &node);
  void pullUpWindow(Decorrelated &input, ir::Window window);
  void pullUpLimit(Decorrelated &input, const ir::Sort &sort);
  void pullUpAboveSingleRow(Decorrelated &input, const ir::Rel *rel);
  Decorrelated pullUpJoin(const ir::Rel *rel);

  /// Moves the correlated terms of a condition to `subquery`, and gives the others.
  const ir::Expr *split(const ir::Expr *condition, Decorrelated &subquery);
  /// Which argument of an equality is the inner side.
  std::optional<size_t> innerSide(const ir::Expr *condition) const;
  /// Hands `change` the inner side of each equality. It refuses any other comparison.
  void changeInnerSides(Decorrelated &subquery, ir::ExprRewrite change);
  void requireUncorrelated(const ir::Operator &op, std::string_view where) const;

  ir::Builder &builder_;
  ir::ColumnSet outer_;
};

} // namespace eltc::passes
