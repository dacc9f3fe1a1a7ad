#pragma once

#include "ir/functions/Function.h"

namespace eltc {

/// The digits of a decimal on each side of its point. Their sum may be more than 38.
struct Width {
  int whole;
  int scale;
};

/// The width that holds every result of an operator.
using WidthRule = Width (*)(Width left, Width right);

/// The decimal type of an integer or a decimal. An integer literal has only the digits that it shows.
Type exactType(const Argument &argument);

/// Types a binary operator. Integers and floats meet in the wider type. With a decimal, each exact operand keeps its
/// own digits, and a result of more than 38 gives up its fraction down to six.
TypeRule arithmeticTypes(WidthRule width);

/// The same for `/`, where what is not decimal is double.
void quotientTypes(std::span<const Argument> arguments, CallTypes &types);

} // namespace eltc
