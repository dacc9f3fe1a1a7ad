#pragma once

#include "ir/plugin/Registry.h"

// The groups of date and time functions, a file each.

namespace eltc::times {

void addClock(Registry &registry);
void addParts(Registry &registry);
void addDayArithmetic(Registry &registry);
void addFloors(Registry &registry);
void addFormats(Registry &registry);
void addZones(Registry &registry);
void addIntervals(Registry &registry);

} // namespace eltc::times
