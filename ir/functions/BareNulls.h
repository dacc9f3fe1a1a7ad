#pragma once

#include "ir/functions/Function.h"

namespace eltc {

/// The type rule of the functions to which Hive passes no NULL without a type.
void refuseBareNull(std::span<const Argument> arguments, CallTypes &types);

/// The same, of one argument.
TypeRule refuseBareNullAt(size_t index);

/// Adds that rule to their own.
std::vector<Overload> withoutBareNulls(std::vector<Overload> overloads);

} // namespace eltc
