#pragma once

#include "ir/nodes/Builder.h"

namespace eltc::hiveql {

/// The same rows, with `if(rand() < 1, key, NULL)` for each key of grouping sets that Hive knows something about.
///
/// Hive takes what it knows of a key to hold in the rows of the sets without it too: after `WHERE shop = 'south'`, a
/// rollup's total is that of 'south', and not of NULL. It also mistakes a key for an aggregate's argument that is
/// written alike, and skips a second grouping by such keys, which it takes to be unique. It draws no conclusion about a
/// random value.
const ir::Rel *veilKnownKeys(const ir::Rel *rel, ir::Builder &builder);

} // namespace eltc::hiveql
