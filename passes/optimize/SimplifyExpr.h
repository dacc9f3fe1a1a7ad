#pragma once

#include "ir/nodes/Builder.h"

namespace eltc::passes {

/// An expression of the same type that has the same value for every row, NULLs included.
const ir::Expr *simplified(ir::Builder &builder, const ir::Expr *expr);

} // namespace eltc::passes
