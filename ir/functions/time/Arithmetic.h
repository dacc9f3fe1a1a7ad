#pragma once

#include "ir/functions/Function.h"

namespace eltc {

/// The overloads of `+`, `-` and `trunc` for dates, timestamps and intervals.
std::vector<Overload> timeAdditions();
std::vector<Overload> timeSubtractions();
std::vector<Overload> dateTruncations();

} // namespace eltc
