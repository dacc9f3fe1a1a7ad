#pragma once

#include "ir/kernels/Kernel.h"

namespace eltc {

/// The cast from a boolean, a number or text to a boolean or a number.
Kernel numberCastKernel(Type from, Type to);

} // namespace eltc
