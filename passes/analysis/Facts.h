#pragma once

#include "ir/nodes/Walk.h"

#include <unordered_map>

namespace eltc::passes {

/// Finds terms that are true of every row of a relation: those on one column, and equalities of two.
class Facts {
public:
  explicit Facts(ir::Builder &builder) : builder_(builder) {}

  const ir::Exprs &of(const ir::Rel *rel);

  /// What follows for the `wanted` columns from terms that all hold, by putting equals for equals.
  ir::Exprs derive(const ir::Exprs &terms, const ir::ColumnSet &wanted);

private:
  ir::Exprs find(const ir::Rel *rel);
  /// The facts that still hold, under their new names, where only these items are left.
  ir::Exprs through(const ir::Exprs &facts, const std::vector<ir::Item> &items);

  ir::Builder &builder_;
  std::unordered_map<const ir::Rel *, ir::Exprs> known_;
};

} // namespace eltc::passes
