#pragma once

#include "ir/kernels/TimeZone.h"
#include "ir/kernels/time/Scanner.h"

namespace eltc {

// The English names of zones, for the pattern letter `z`: `CEST`, or in full `Central European Summer Time`. They are
// Java's own, and no library has them, so the common ones are listed and the others refused with a Failure.

std::string_view zoneDisplayName(const TimeZone &zone, Timestamp utc, bool full);

/// Also takes what `TimeZone::consume` does.
std::optional<TimeZone> consumeZoneDisplayName(Scanner &in, bool full);

} // namespace eltc
