#pragma once

#include "ir/nodes/Builder.h"

namespace eltc::hiveql {

/// The same rows, with a LIMIT 1 on each grouping without keys that a constant condition could reach.
///
/// Hive 2, and any version whose optimizer declines the query, moves a condition that it has folded to false below
/// such a grouping, which then gives its row all the same. No condition passes a limit.
const ir::Rel *fenceTotals(const ir::Rel *rel, ir::Builder &builder);

} // namespace eltc::hiveql
