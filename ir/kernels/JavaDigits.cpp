// Java 8 prints a floating-point number by Steele and White's method, with shortcuts that sometimes cost a digit more
// than is needed: 2e23 is 1.9999999999999998E23. Hive's casts to strings and to decimals show those digits.

#include "ir/kernels/Decimal.h"
#include "ir/kernels/NumberText.h"

#include <llvm/ADT/DynamicAPInt.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

namespace eltc {
namespace {

/// The number `2^twos * 5^fives`.
struct Power {
  int twos = 0;
  int fives = 0;

  /// Java's estimate of its length, which decides the width of the arithmetic.
  int bits() const {
    constexpr int tabulated = 27;
    return twos + (fives < tabulated ? static_cast<int>(std::ceil(fives * std::log2(5.0))) : fives * 3);
  }

  template <typename Integer> Integer times(Integer product) const {
    auto multiply = [&](Integer base, int exponent) {
      for (; exponent > 0; exponent /= 2) {
        if (exponent % 2 != 0)
          product *= base;
        if (exponent > 1)
          base *= base;
      }
    };
    multiply(Integer(5), fives);
    multiply(Integer(2), twos);
    return product;
  }
};

/// The number is `odd * numerator / denominator * 10^exponent`. What lies within `margin / denominator` reads as it.
struct Fraction {
  int64_t odd;
  Power numerator;
  Power denominator;
  Power margin;
  int exponent;
};

/// Takes digits until those taken, or they with the last one raised, lie within the margin. Where `Integer` is a
/// machine word, the margin may overflow, as it does in Java.
template <typename Integer> Digits generate(const Fraction &fraction) {
  constexpr bool isWord = std::is_same_v<Integer, int32_t> || std::is_same_v<Integer, int64_t>;
  using Wrapping = std::conditional_t<isWord, uint64_t, Integer>;
  Integer rest = fraction.numerator.times(Integer(fraction.odd));
  Integer unit = fraction.denominator.times(Integer(1));
  Integer margin = fraction.margin.times(Integer(1));
  Integer tenUnits = unit * 10;
  Digits digits{0, fraction.exponent + 1};
  bool reachesDown = false;
  bool reachesUp = false;
  for (bool isFirst = true; !reachesDown && !reachesUp; isFirst = false) {
    digits = {digits.significand * 10 + static_cast<int64_t>(rest / unit), digits.exponent - 1};
    rest = rest % unit * 10;
    margin = Integer(Wrapping(margin) * 10);
    auto top = Integer(Wrapping(rest) + Wrapping(margin));
    bool overflowed = !isFirst && margin <= 0;
    reachesDown = overflowed || rest < margin;
    reachesUp = overflowed || (isWord ? top > tenUnits : top >= tenUnits);
    // Scientific notation shows two digits at least.
    int leading = digits.significand == 0 && !reachesUp ? digits.exponent - 1 : digits.exponent;
    if (isFirst && (leading < -3 || leading >= 8))
      reachesDown = reachesUp = false;
  }
  Integer above = tenUnits - rest;
  if (reachesUp && (!reachesDown || rest > above || (rest == above && digits.significand % 2 != 0)))
    ++digits.significand;
  return digits;
}

/// A whole number is printed as it is, but for the digits that are well below its last bit.
Digits wholeDigits(uint64_t number, int missingBits) {
  int dropped = std::max(digitCount(Int128{1} << std::max(missingBits, 0)) - 1, 0);
  return {static_cast<uint64_t>(divideRounding(number, powersOfTen[dropped])), dropped};
}

template <typename Real> Digits untrimmedDigits(Real number) {
  using Limits = std::numeric_limits<Real>;
  int binaryExponent = std::ilogb(number);
  double mantissa = std::scalbn(double{number}, -binaryExponent);
  int precision = Limits::digits - std::max(Limits::min_exponent - 1 - binaryExponent, 0);
  auto odd = static_cast<uint64_t>(mantissa * 0x1p52);
  odd >>= std::countr_zero(odd);
  int oddBits = std::bit_width(odd);
  int fractionBits = std::max(oddBits - binaryExponent - 1, 0);
  if (fractionBits == 0 && binaryExponent < 63)
    return wholeDigits(static_cast<uint64_t>(number), binaryExponent - precision - 1);

  // The tangent of the logarithm at 1.5: the estimate is right, or one too high.
  auto exponent =
      static_cast<int>(std::floor((mantissa - 1.5) * 0.289529654 + 0.176091259 + binaryExponent * 0.301029995663981));
  int up = std::max(-exponent, 0);
  int down = std::max(exponent, 0);
  int top = up + fractionBits + binaryExponent;
  Fraction fraction{.odd = static_cast<int64_t>(odd),
                    .numerator = {top - oddBits + 1, up},
                    .denominator = {down + fractionBits, down},
                    .margin = {top - precision - (odd == 1 ? 1 : 0), up},
                    .exponent = exponent};
  int common = std::min({fraction.numerator.twos, fraction.denominator.twos, fraction.margin.twos});
  for (Power *power : {&fraction.numerator, &fraction.denominator, &fraction.margin})
    power->twos -= common;

  int bits = std::max(oddBits + fraction.numerator.bits(), Power{fraction.denominator.twos + 1, down + 1}.bits());
  if (bits < 32)
    return generate<int32_t>(fraction);
  if (bits < 64)
    return generate<int64_t>(fraction);
  return bits < 110 ? generate<Int128>(fraction) : generate<llvm::DynamicAPInt>(fraction);
}

template <typename Real> Digits trimmedDigits(Real number) {
  if (number == 0)
    return {};
  Digits digits = untrimmedDigits(std::abs(number));
  while (digits.significand % 10 == 0)
    digits = {digits.significand / 10, digits.exponent + 1};
  return digits;
}

} // namespace

Digits javaDigits(double number) { return trimmedDigits(number); }
Digits javaDigits(float number) { return trimmedDigits(number); }

} // namespace eltc
