#pragma once

#include "ir/kernels/Kernel.h"

namespace eltc {

/// The cast from a boolean, a number or text to a boolean or a number.
Kernel numberCastKernel(Type from, Type to);

/// Hive's casts to a boolean, an integer or a float, and its older functions such as `sign`, take a decimal as a
/// decimal(38,18). So they round a longer fraction, and give NULL from 10^20 on.
std::optional<Decimal> asUdfDecimal(Decimal number);
/// Whether it is a decimal type with values that this changes.
bool exceedsUdfDecimal(Type type);

/// From any decimal to the nearest float or double.
Kernel nearestRealKernel(Type to);

/// The decimal type with just the digits of this number.
Type narrowestType(Decimal number);

} // namespace eltc
