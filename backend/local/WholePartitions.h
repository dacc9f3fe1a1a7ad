#pragma once

#include "ir/nodes/Builder.h"

#include <llvm/ADT/STLFunctionalExtras.h>

namespace eltc::local {

/// Puts a relation's rows aside, and returns the number by which a Ref reads them.
using Sharer = llvm::function_ref<uint32_t(const ir::Rel *)>;

/// Computes once for each partition the window calls that would hand a kernel all its rows for each of them, such as
/// `collect_set(x) over (partition by k)`.
const ir::Rel *groupWholePartitions(const ir::Rel *rel, ir::Builder &builder, Sharer share);

} // namespace eltc::local
