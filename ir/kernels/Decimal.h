#pragma once

#include "ir/types/Type.h"
#include "ir/types/Value.h"

#include <array>
#include <optional>

// Hive computes with decimals of up to 38 digits and any scale up to 38, and fits each result to its type afterwards.

namespace eltc {

inline constexpr auto powersOfTen = [] {
  std::array<Int128, Type::maxPrecision + 1> powers{1};
  for (size_t exponent = 1; exponent < powers.size(); ++exponent)
    powers[exponent] = powers[exponent - 1] * 10;
  return powers;
}();

inline bool hasAtMostDigits(Int128 number, int digits) {
  return -powersOfTen[digits] < number && number < powersOfTen[digits];
}

/// None for zero.
int digitCount(Int128 number);

enum class Rounding : uint8_t { HalfUp, HalfEven, Down, Floor, Ceiling };

/// The quotient, rounded. The divisor is positive.
Int128 divideRounding(Int128 dividend, Int128 divisor, Rounding rounding = Rounding::HalfUp);

/// Keeps at most `scale` digits of the fraction; a negative scale rounds to tens, hundreds... None if it overflows.
std::optional<Decimal> roundDecimal(Decimal number, int scale, Rounding rounding = Rounding::HalfUp);

/// Rounds half up to exactly `scale` digits of fraction. None, which is NULL, if that takes more than `precision`.
std::optional<Decimal> fitDecimal(Decimal number, int precision, int scale);

inline std::optional<Decimal> fitDecimal(std::optional<Decimal> number, Type type) {
  return number ? fitDecimal(*number, type.precision(), type.scale()) : std::nullopt;
}

/// Without the zeros that end its fraction.
Decimal trimZeros(Decimal number);

/// Each is rounded to 38 digits. None if the whole part has more, or if the divisor is zero.
std::optional<Decimal> addDecimals(Decimal left, Decimal right);
std::optional<Decimal> divideDecimals(Decimal dividend, Decimal divisor);
/// A product is never rounded: it is none unless 38 digits hold it exactly.
std::optional<Decimal> multiplyDecimals(Decimal left, Decimal right);
/// Has the sign of the dividend.
std::optional<Decimal> decimalRemainder(Decimal dividend, Decimal divisor);

/// Reads `-1.50` or `1e3`, between blanks, as both a cast and a text table do. It keeps the zeros of the fraction.
std::optional<Decimal> parseDecimal(std::string_view text);

/// With every digit of its scale, and no exponent.
std::string formatDecimal(Decimal number);

/// The nearest.
double decimalToDouble(Decimal number);
float decimalToFloat(Decimal number);

/// The number that Java prints for it. None if it is too large, or not a number.
std::optional<Decimal> decimalFrom(double number);
std::optional<Decimal> decimalFrom(float number);

} // namespace eltc
