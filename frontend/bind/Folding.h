#pragma once

#include "ir/nodes/Builder.h"

#include <llvm/ADT/DenseMap.h>

namespace eltc::bind {

/// Builds calls with the types that come of Hive's two passes over a query. The first plans it and folds its
/// constants. The second reads the plan anew, in which each constant has become a plain literal.
///
/// - `1.0 / 3` is planned by the one digit of 3, as a decimal(7,6), and computed by the ten digits of an int, as a
///   decimal(12,11). A column holds the first. A call around it is given the second.
/// - In the second pass a decimal constant has just the digits of its value, and a char or a varchar is a string.
/// - Arithmetic keeps the type of the first pass, in which `coalesce(price, 0)` has room for any int.
class Folding {
public:
  explicit Folding(ir::Builder &builder) : builder_(builder) {}

  /// As the Builder's.
  const ir::Expr *call(const Function &function, ir::Exprs arguments, Span span);
  const ir::Expr *cast(const ir::Expr *operand, Type type, Span span);

  /// The expression as Hive computes it, which is also what `typeof` sees.
  const ir::Expr *computed(const ir::Expr *expr) const { return computed_.lookup_or(expr, expr); }
  /// The expression with the type that the first pass gave it.
  const ir::Expr *planned(const ir::Expr *expr) const;

private:
  const ir::Expr *fold(const ir::Expr *call, const ir::Exprs &arguments);
  const ir::Expr *calculate(const ir::Expr *call, const ir::Exprs &arguments);
  const ir::Expr *readAnew(const ir::Expr *call, const ir::Exprs &arguments);
  const ir::Expr *unrounded(const ir::Expr *expr) const;
  const ir::Expr *asPlainLiteral(const ir::Expr *expr) const;
  Type plannedType(const Function &function, const ir::Exprs &arguments) const;

  ir::Builder &builder_;
  llvm::DenseMap<const ir::Expr *, const ir::Expr *> computed_;
  llvm::DenseMap<const ir::Expr *, Type> plannedTypes_;
};

} // namespace eltc::bind
