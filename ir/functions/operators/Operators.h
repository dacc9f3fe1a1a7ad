#pragma once

#include "ir/plugin/Registry.h"

namespace eltc {

void addArithmetic(Registry &registry);
void addBitOperators(Registry &registry);
void addComparisons(Registry &registry);
void addLogic(Registry &registry);
void addConditionals(Registry &registry);
void addCasts(Registry &registry);

} // namespace eltc
