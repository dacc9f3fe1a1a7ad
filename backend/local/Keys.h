#pragma once

#include "ir/nodes/Builder.h"

namespace eltc::local {

/// The same node, with keys that DuckDB sorts and joins as Hive does: by the bytes that it ships them as.
const ir::Rel *withExactKeys(const ir::Rel *rel, ir::Builder &builder);

} // namespace eltc::local
