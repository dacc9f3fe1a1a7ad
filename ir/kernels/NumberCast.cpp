#include "ir/kernels/NumberCast.h"

#include "ir/kernels/Decimal.h"
#include "ir/kernels/NumberText.h"
#include "ir/kernels/Slots.h"
#include "ir/types/Conversion.h"

#include <llvm/ADT/StringRef.h>

#include <algorithm>

namespace eltc {
namespace {

constexpr int udfScale = 18;

template <typename To> std::optional<To> fromText(std::string_view text) {
  if constexpr (std::is_same_v<To, bool>)
    return std::ranges::none_of(std::array{"", "0", "no", "off", "false"},
                                [&](llvm::StringRef word) { return word.equals_insensitive(text); });
  else if constexpr (std::is_floating_point_v<To>)
    return parseReal<To>(text);
  else
    return parseInteger<To>(trimControls(text));
}

template <typename To> std::optional<To> fromDecimal(Decimal number) {
  if constexpr (std::is_same_v<To, bool>) {
    return number.unscaled != 0;
  } else if constexpr (std::is_same_v<To, float>) {
    return decimalToFloat(number);
  } else if constexpr (std::is_same_v<To, double>) {
    return decimalToDouble(number);
  } else {
    Int128 whole = divideRounding(number.unscaled, powersOfTen[number.scale], Rounding::Down);
    return static_cast<To>(whole) == whole ? std::optional(static_cast<To>(whole)) : std::nullopt;
  }
}

template <typename From, typename To> void castSlots(Vectors arguments, Vector &result, size_t rows) {
  mapSlots<From>(arguments, result, rows, [](From number) { return javaCast<To>(number); });
}

// A boolean is read as the byte that it is, since the slot of a NULL may hold any.
Type slotType(Type type) { return type.is(TypeKind::Boolean) ? TypeKind::TinyInt : type; }

template <typename To> Kernel toSlots(Type from) {
  if (from.isText())
    return rowKernel([](std::string_view text) { return fromText<To>(text); });
  if (exceedsUdfDecimal(from))
    return rowKernel([](Decimal number) {
      std::optional<Decimal> seen = asUdfDecimal(number);
      return seen ? fromDecimal<To>(*seen) : std::nullopt;
    });
  if (from.is(TypeKind::Decimal)) {
    // The quotient of two exact doubles is the nearest.
    if (std::is_same_v<To, double> && from.precision() <= std::numeric_limits<double>::digits10)
      return [unit = static_cast<double>(powersOfTen[from.scale()])](Vectors arguments, Vector &result, size_t rows) {
        mapSlots<int64_t>(arguments, result, rows, [=](int64_t number) { return static_cast<double>(number) / unit; });
      };
    return rowKernel([](Decimal number) { return fromDecimal<To>(number); });
  }
  return withNumberSlot(slotType(from), []<typename From>(From) -> PlainKernel { return castSlots<From, To>; });
}

/// For an integer or a narrow decimal, all of whose values fit.
template <typename From> Kernel scaleSlots(Type to, int digits) {
  return [factor = powersOfTen[digits], narrow = isNarrowDecimal(to)](Vectors arguments, Vector &result, size_t rows) {
    if (narrow)
      mapSlots<From>(arguments, result, rows, [=](From number) { return static_cast<uint64_t>(factor) * number; });
    else
      mapSlots<From>(arguments, result, rows, [=](From number) { return static_cast<__uint128_t>(factor) * number; });
  };
}

Kernel toDecimal(Type from, Type to) {
  auto fit = [precision = to.precision(), scale = to.scale()](std::optional<Decimal> number) {
    return number ? fitDecimal(*number, precision, scale) : std::nullopt;
  };
  if (from.isText())
    return rowKernel([=](std::string_view text) { return fit(parseDecimal(text)); });
  if (from.is(TypeKind::Decimal)) {
    if (isNarrowDecimal(from) && convertsWithoutLoss(from, to))
      return scaleSlots<int64_t>(to, to.scale() - from.scale());
    return rowKernel([=](Decimal number) { return fit(number); });
  }
  return withNumberSlot(slotType(from), [&]<typename From>(From) {
    if constexpr (std::is_floating_point_v<From>)
      return rowKernel([=](From number) { return fit(decimalFrom(number)); });
    else if (convertsWithoutLoss(from, to))
      return scaleSlots<From>(to, to.scale());
    else
      return rowKernel([=](From number) { return fit(Decimal{number}); });
  });
}

} // namespace

std::optional<Decimal> asUdfDecimal(Decimal number) {
  if (number.scale > udfScale)
    return roundDecimal(number, udfScale);
  return hasAtMostDigits(number.unscaled, Type::maxPrecision - udfScale + number.scale) ? std::optional(number)
                                                                                        : std::nullopt;
}

bool exceedsUdfDecimal(Type type) {
  return type.is(TypeKind::Decimal) &&
         (type.scale() > udfScale || type.precision() - type.scale() > Type::maxPrecision - udfScale);
}

Type narrowestType(Decimal number) {
  return Type::decimal(std::max({digitCount(number.unscaled), number.scale, 1}), number.scale);
}

Kernel nearestRealKernel(Type to) {
  return to.is(TypeKind::Float) ? rowKernel(decimalToFloat) : rowKernel(decimalToDouble);
}

Kernel numberCastKernel(Type from, Type to) {
  if (to.is(TypeKind::Decimal))
    return toDecimal(from, to);
  if (to.is(TypeKind::Boolean))
    return toSlots<bool>(from);
  return withNumberSlot(to, [&]<typename To>(To) { return toSlots<To>(from); });
}

} // namespace eltc
