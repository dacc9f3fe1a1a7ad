#pragma once

#include "ir/plan/Plan.h"
#include "ir/plugin/Pass.h"

namespace eltc::passes {

/// Rows that are kept in a temporary table, to be read again.
class StoredRows {
public:
  /// `number` tells it from the others of its map.
  StoredRows(const ir::Rel *rel, size_t number, PassContext &context);

  const ir::Materialize &materialize() const { return materialize_; }
  /// A new use of the rows: its columns stand for the relation's, in their order.
  const ir::Rel *read() const;

private:
  ir::Builder &builder_;
  const ir::Rel *rel_;
  ir::Materialize materialize_;
};

} // namespace eltc::passes
