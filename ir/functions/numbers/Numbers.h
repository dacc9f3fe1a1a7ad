#pragma once

#include "ir/plugin/Registry.h"

namespace eltc {

/// The type rule of a function whose result has the type of its first argument.
inline void keepsFirstType(std::span<const Argument> /*arguments*/, CallTypes &types) {
  types.result = types.parameters[0];
}

void addElementaryFunctions(Registry &registry);
void addRounding(Registry &registry);
void addTruncation(Registry &registry);
void addWidthBucket(Registry &registry);
void addBaseConversions(Registry &registry);

} // namespace eltc
