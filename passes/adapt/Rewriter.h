#pragma once

#include "ir/nodes/Walk.h"

namespace eltc::passes {

/// Rewrites the relations of a job, for a pass that may need the same rows twice.
class Rewriter {
public:
  using Change = llvm::function_ref<const ir::Rel *(const ir::Rel *, Rewriter &)>;

  struct Twins {
    /// Has the columns of the original.
    const ir::Rel *first;
    /// Has new ones, in the same order.
    const ir::Rel *second;
  };

  /// Applies `change` to every node, inputs first.
  static void run(ir::Job &job, ir::Builder &builder, Change change);

  ir::Builder &builder() const { return builder_; }
  /// Two relations with the rows of this one, which they replace.
  Twins twins(const ir::Rel *rel);
  /// Only these columns of the input.
  const ir::Rel *keep(const ir::Rel *input, const ir::Columns &columns);

private:
  Rewriter(ir::Builder &builder, ir::Map *map) : builder_(builder), map_(map) {}

  ir::Builder &builder_;
  /// Null in a view, which cannot share.
  ir::Map *map_;
};

/// Reads `to[i]` in place of `from[i]`.
ir::Substitution renaming(ir::Builder &builder, const ir::Columns &from, const ir::Columns &to);

} // namespace eltc::passes
