#pragma once

#include "ir/plugin/Pass.h"

namespace eltc::generator {

/// Rules that look right, give valid IR, and are unsound. The generator proves itself by catching each.
std::vector<Pass> plantedRules();

} // namespace eltc::generator
