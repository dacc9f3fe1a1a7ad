#pragma once

#include "ir/plugin/Registry.h"

namespace eltc {

/// Adds `hive4`, `hive3` and `hive2`.
void addHiveDialects(Registry &registry);

} // namespace eltc
