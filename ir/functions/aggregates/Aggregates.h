#pragma once

#include "ir/plugin/Registry.h"

namespace eltc {

void addTotals(Registry &registry);
void addCollectors(Registry &registry);
void addStatistics(Registry &registry);
void addDistributions(Registry &registry);
void addNGrams(Registry &registry);
void addWindowFunctions(Registry &registry);

/// The type of `sum` over a decimal type.
Type decimalSumType(Type summed);
/// The type of `avg` over a decimal type.
Type decimalAverageType(Type averaged);

} // namespace eltc
