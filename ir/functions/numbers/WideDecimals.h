#pragma once

#include "ir/functions/Function.h"

// A cast of a decimal to a float or a double sees only 20 digits before the point and 18 after it. Some of Hive's
// functions convert their arguments without a cast, and see them all.

namespace eltc {

/// The type rule of such a function: it leaves uncast each decimal that a cast could spoil.
void keepWideDecimals(std::span<const Argument> arguments, CallTypes &types);

/// Converts those arguments to `real`, and gives them to `kernel` with the rest.
Kernel convertingWideDecimals(const CallSite &site, Type real, Kernel kernel);

} // namespace eltc
