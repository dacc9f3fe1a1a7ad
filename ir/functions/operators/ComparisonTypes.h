#pragma once

#include "ir/functions/Function.h"

// Each rule converts all the arguments to one type. The exception is decimals that no one type holds: they keep their
// own, and only the kernel can compare them.

namespace eltc {

/// Of `=`, `<>` and `<=>`, which also take arrays, maps and structs.
void equalityTypes(std::span<const Argument> arguments, CallTypes &types);
/// Of `<` and its kin.
void orderingTypes(std::span<const Argument> arguments, CallTypes &types);
void betweenTypes(std::span<const Argument> arguments, CallTypes &types);
void inTypes(std::span<const Argument> arguments, CallTypes &types);
/// Of `greatest` and `least`, which round decimals to their result.
void extremeTypes(std::span<const Argument> arguments, CallTypes &types);

} // namespace eltc
