#pragma once

#include "ir/types/Type.h"

namespace eltc {

/// Whether Hive converts a function's argument by itself.
bool convertsImplicitly(Type from, Type to);

/// Whether every value of `from` is also one of `to`, so that a mapping needs no cast.
bool convertsWithoutLoss(Type from, Type to);

/// The type of a CASE, a COALESCE or an array that holds both; none if Hive refuses the mix.
Type commonType(Type left, Type right);

/// The type in which Hive compares the two: here text yields to a number or a time. None if they share no type.
Type comparisonType(Type left, Type right);

/// The narrowest decimal that holds every value of an integer or decimal type.
Type asDecimal(Type type);

} // namespace eltc
