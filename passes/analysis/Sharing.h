#pragma once

#include "ir/nodes/Walk.h"

namespace eltc::passes {

/// Every Ref in the map to this Shared.
std::vector<const ir::Rel *> readersOf(uint32_t shared, const ir::Map &map);

/// Replaces each Ref to this Shared by what `replace` makes of it.
void replaceReaders(ir::Builder &builder, uint32_t shared, ir::Map &map, ir::RelRewrite replace);

/// What a Ref gives, read from `rows`, whose columns stand for those of the Shared in their order.
const ir::Rel *readInstead(ir::Builder &builder, const ir::Rel *ref, const ir::Shared &shared, const ir::Rel *rows);

} // namespace eltc::passes
