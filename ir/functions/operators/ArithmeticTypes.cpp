#include "ir/functions/operators/ArithmeticTypes.h"

#include "ir/kernels/Decimal.h"
#include "ir/types/Conversion.h"

#include <algorithm>

namespace eltc {
namespace {

constexpr int guardedScale = 6;

Width widthOf(Type decimal) { return {decimal.precision() - decimal.scale(), decimal.scale()}; }

Type boundedDecimal(Width width) {
  int scale = std::min(width.scale, std::max(Type::maxPrecision - width.whole, guardedScale));
  return Type::decimal(std::clamp(width.whole + scale, 1, Type::maxPrecision), scale);
}

void decide(std::span<const Argument> arguments, CallTypes &types, WidthRule width) {
  Type left = arguments[0].type;
  Type right = arguments[1].type;
  Type common = left.isText() || right.isText() ? TypeKind::Double : commonType(left, right);
  if (!common.is(TypeKind::Decimal)) {
    types = {{common, common}, common};
  } else if (left.is(TypeKind::Void) || right.is(TypeKind::Void)) {
    types = {{TypeKind::Double, TypeKind::Double}, TypeKind::Double};
  } else {
    types.parameters = {exactType(arguments[0]), exactType(arguments[1])};
    types.result = boundedDecimal(width(widthOf(types.parameters[0]), widthOf(types.parameters[1])));
  }
}

} // namespace

Type exactType(const Argument &argument) {
  if (argument.type.isInteger() && argument.isLiteral && !argument.constant->isNull())
    return Type::decimal(std::max(digitCount(argument.constant->integer()), 1), 0);
  return asDecimal(argument.type);
}

TypeRule arithmeticTypes(WidthRule width) {
  return [width](std::span<const Argument> arguments, CallTypes &types) { decide(arguments, types, width); };
}

void quotientTypes(std::span<const Argument> arguments, CallTypes &types) {
  decide(arguments, types, [](Width left, Width right) {
    return Width{left.whole + right.scale, std::max(guardedScale, left.scale + right.whole + right.scale + 1)};
  });
  if (!types.result.is(TypeKind::Decimal))
    types = {{TypeKind::Double, TypeKind::Double}, TypeKind::Double};
}

} // namespace eltc
