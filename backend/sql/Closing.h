#pragma once

#include "backend/sql/Block.h"

namespace eltc::sql {

/// What an operator wants of the SELECT below it.
struct Demand {
  enum class Role : uint8_t {
    Filter,
    Project,
    Lateral,
    Aggregate,
    Window,
    Order,
    Transform,
    /// As a side of a set operation.
    Operand,
    /// As the left side of a join, to which the other is added, and as that other side.
    JoinLeft,
    JoinRight,
  };

  Role role;
  /// What it evaluates. These may read the other side of a join too.
  ir::Exprs exprs;
  /// What it passes on to those above it.
  ir::Columns kept;
  /// Of a side of a join: whether it is filled with NULLs where it has no match, and whether the other side is.
  bool nullFilled = false;
  bool otherNullFilled = false;
};

/// How often the demand writes out each column.
llvm::DenseMap<ir::ColumnId, size_t> countUses(const Demand &demand);

/// Whether the block must become a subquery to meet the demand. `columns` are those that are needed of it, and no
/// value of more than `largestRepeated` nodes is written twice.
bool mustClose(const Block &block, const ir::Columns &columns, const Definitions &definitions, const Demand &demand,
               size_t largestRepeated);

} // namespace eltc::sql
