#pragma once

#include "ir/nodes/Builder.h"

#include <llvm/ADT/DenseMap.h>

namespace eltc::bind {

/// Hive gives a decimal constant two types. It plans `1.0 / 3` by the one digit of 3, as a decimal(7,6), but computes
/// it by the ten digits of an int, as a decimal(12,11). The first is the type of a column that holds it, and decides
/// the type of a call around it. The second is what that call is given.
class Folding {
public:
  explicit Folding(ir::Builder &builder) : builder_(builder) {}

  /// As the Builder's.
  const ir::Expr *call(const Function &function, ir::Exprs arguments, Span span);
  /// With all the digits that Hive computes.
  const ir::Expr *computed(const ir::Expr *planned) const { return computed_.lookup_or(planned, planned); }
  /// The same, but only if that changes its value.
  const ir::Expr *unrounded(const ir::Expr *planned) const;

private:
  ir::Builder &builder_;
  llvm::DenseMap<const ir::Expr *, const ir::Expr *> computed_;
};

} // namespace eltc::bind
