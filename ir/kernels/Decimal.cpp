#include "ir/kernels/Decimal.h"

#include "ir/kernels/NumberText.h"

#include <fmt/format.h>
#include <llvm/ADT/APInt.h>
#include <llvm/ADT/StringExtras.h>

#include <algorithm>
#include <cmath>
#include <limits>

namespace eltc {
namespace {

using llvm::APInt;

constexpr int maxDigits = Type::maxPrecision;
constexpr int maxExponent = 99;
/// Holds a dividend of 38 digits, times 10^76.
constexpr unsigned wideBits = 384;

Int128 magnitude(Int128 number) { return number < 0 ? -number : number; }

APInt widen(Int128 number) {
  std::array words{static_cast<uint64_t>(number), static_cast<uint64_t>(number >> 64)};
  return APInt(128, words).sext(wideBits);
}

Int128 narrow(const APInt &number) {
  return static_cast<Int128>(number.extractBitsAsZExtValue(64, 64)) << 64 | number.extractBitsAsZExtValue(64, 0);
}

const APInt &widePowerOfTen(int exponent) {
  static const std::vector<APInt> powers = [] {
    std::vector<APInt> all{widen(1)};
    while (all.size() <= size_t{3} * maxDigits)
      all.push_back(all.back() * 10);
    return all;
  }();
  return powers[exponent];
}

APInt widenToScale(Decimal number, int scale) { return widen(number.unscaled) * widePowerOfTen(scale - number.scale); }

APInt divideHalfUp(const APInt &dividend, const APInt &divisor) {
  APInt quotient = (dividend.abs() + divisor.abs().lshr(1)).udiv(divisor.abs());
  return dividend.isNegative() == divisor.isNegative() ? quotient : -quotient;
}

/// Drops digits of the fraction until 38 are left in all.
std::optional<Decimal> shorten(const APInt &unscaled, int scale) {
  APInt size = unscaled.abs();
  int excess = std::max(scale - maxDigits, 0);
  while (excess <= scale && size.uge(widePowerOfTen(maxDigits + excess)))
    ++excess;
  if (excess > scale)
    return std::nullopt;
  Decimal rounded{narrow(divideHalfUp(unscaled, widePowerOfTen(excess))), scale - excess};
  if (hasAtMostDigits(rounded.unscaled, maxDigits))
    return rounded;
  return rounded.scale > 0 ? std::optional(Decimal{rounded.unscaled / 10, rounded.scale - 1}) : std::nullopt;
}

std::optional<Decimal> scaleUp(Decimal number, int precision, int scale) {
  int shift = scale - number.scale;
  if (!hasAtMostDigits(number.unscaled, std::max(precision - shift, 0)))
    return std::nullopt;
  return Decimal{number.unscaled == 0 ? 0 : number.unscaled * powersOfTen[shift], scale};
}

/// The digits on both sides of the point, rounded to 38.
std::optional<Decimal> assemble(llvm::StringRef whole, llvm::StringRef fraction) {
  whole = whole.ltrim('0');
  if (whole.size() > maxDigits)
    return std::nullopt;
  llvm::StringRef kept = fraction.take_front(maxDigits - whole.size());
  Decimal number{0, static_cast<int>(kept.size())};
  for (llvm::StringRef digits : {whole, kept})
    for (char digit : digits)
      number.unscaled = number.unscaled * 10 + (digit - '0');
  if (kept.size() == fraction.size() || fraction[kept.size()] < '5')
    return number;
  return shorten(widen(number.unscaled + 1), number.scale);
}

std::optional<Decimal> applyExponent(Decimal number, llvm::StringRef text) {
  bool negative = text.consume_front("-");
  if (!negative)
    text.consume_front("+");
  unsigned exponent = 0;
  if (text.getAsInteger(10, exponent) || exponent > maxExponent)
    return std::nullopt;
  int scale = number.scale + (negative ? 1 : -1) * static_cast<int>(exponent);
  if (scale <= 0)
    return scaleUp({number.unscaled, scale}, maxDigits, 0);
  return roundDecimal({number.unscaled, scale}, maxDigits);
}

template <typename Real> Real toReal(Decimal number, int exactPowers) {
  // The quotient of two exact numbers is rounded once, and so is the nearest.
  if (number.scale <= exactPowers && magnitude(number.unscaled) < Int128{1} << std::numeric_limits<Real>::digits)
    return static_cast<Real>(static_cast<int64_t>(number.unscaled)) /
           static_cast<Real>(static_cast<int64_t>(powersOfTen[number.scale]));
  return parseReal<Real>(formatDecimal(number)).value_or(0);
}

std::optional<Decimal> fromDigits(bool negative, Digits digits) {
  if (digits.exponent < -maxExponent && digits.exponent + digitCount(digits.significand) - 1 < -maxExponent)
    return std::nullopt;
  Decimal number{negative ? -Int128{digits.significand} : digits.significand, -digits.exponent};
  return number.scale < 0 ? scaleUp(number, maxDigits, 0) : roundDecimal(number, maxDigits);
}

} // namespace

int digitCount(Int128 number) {
  return static_cast<int>(std::ranges::upper_bound(powersOfTen, magnitude(number)) - powersOfTen.begin());
}

Int128 divideRounding(Int128 dividend, Int128 divisor, Rounding rounding) {
  Int128 size = magnitude(dividend);
  bool isNarrow = (size | divisor) >> 64 == 0;
  Int128 quotient = isNarrow ? static_cast<uint64_t>(size) / static_cast<uint64_t>(divisor) : size / divisor;
  Int128 below = size - quotient * divisor;
  Int128 above = divisor - below;
  switch (rounding) {
  case Rounding::HalfUp:
    quotient += below >= above;
    break;
  case Rounding::HalfEven:
    quotient += below > above || (below == above && (quotient & 1) != 0);
    break;
  case Rounding::Down:
    break;
  case Rounding::Floor:
  case Rounding::Ceiling:
    quotient += below != 0 && (dividend < 0) == (rounding == Rounding::Floor);
    break;
  }
  return dividend < 0 ? -quotient : quotient;
}

std::optional<Decimal> roundDecimal(Decimal number, int scale, Rounding rounding) {
  if (scale >= number.scale)
    return number;
  if (scale < number.scale - maxDigits)
    return Decimal{};
  Decimal rounded{divideRounding(number.unscaled, powersOfTen[number.scale - scale], rounding), scale};
  return scale < 0 ? scaleUp(rounded, maxDigits, 0) : rounded;
}

std::optional<Decimal> fitDecimal(Decimal number, int precision, int scale) {
  if (number.scale > scale)
    number = {divideRounding(number.unscaled, powersOfTen[number.scale - scale]), scale};
  return scaleUp(number, precision, scale);
}

Decimal trimZeros(Decimal number) {
  while (number.scale > 0 && number.unscaled % 10 == 0)
    number = {number.unscaled / 10, number.scale - 1};
  return number;
}

std::optional<Decimal> addDecimals(Decimal left, Decimal right) {
  int scale = std::max(left.scale, right.scale);
  std::optional<Decimal> first = scaleUp(left, maxDigits - 1, scale);
  std::optional<Decimal> second = scaleUp(right, maxDigits - 1, scale);
  if (first && second)
    return Decimal{first->unscaled + second->unscaled, scale};
  return shorten(widenToScale(left, scale) + widenToScale(right, scale), scale);
}

std::optional<Decimal> multiplyDecimals(Decimal left, Decimal right) {
  Decimal product{0, left.scale + right.scale};
  if (!__builtin_mul_overflow(left.unscaled, right.unscaled, &product.unscaled) &&
      hasAtMostDigits(product.unscaled, maxDigits) && product.scale <= maxDigits)
    return product;
  APInt exact = widen(left.unscaled) * widen(right.unscaled);
  std::optional<Decimal> kept = shorten(exact, product.scale);
  return kept && widenToScale(*kept, product.scale) == exact ? kept : std::nullopt;
}

std::optional<Decimal> divideDecimals(Decimal dividend, Decimal divisor) {
  if (divisor.unscaled == 0)
    return std::nullopt;
  return shorten(divideHalfUp(widenToScale(dividend, maxDigits + divisor.scale), widen(divisor.unscaled)), maxDigits);
}

std::optional<Decimal> decimalRemainder(Decimal dividend, Decimal divisor) {
  if (divisor.unscaled == 0)
    return std::nullopt;
  int scale = std::max(dividend.scale, divisor.scale);
  std::optional<Decimal> first = scaleUp(dividend, maxDigits, scale);
  std::optional<Decimal> second = scaleUp(divisor, maxDigits, scale);
  if (first && second)
    return Decimal{first->unscaled % second->unscaled, scale};
  return shorten(widenToScale(dividend, scale).srem(widenToScale(divisor, scale)), scale);
}

std::optional<Decimal> parseDecimal(std::string_view text) {
  llvm::StringRef rest = llvm::StringRef(text).ltrim(" \t\n\v\f\r").rtrim(' ');
  bool negative = rest.consume_front("-");
  if (!negative)
    rest.consume_front("+");
  auto takeDigits = [&] {
    llvm::StringRef digits = rest.take_while(llvm::isDigit);
    rest = rest.drop_front(digits.size());
    return digits;
  };
  llvm::StringRef whole = takeDigits();
  llvm::StringRef fraction = rest.consume_front(".") ? takeDigits() : "";
  if (whole.empty() && fraction.empty())
    return std::nullopt;
  std::optional<Decimal> number = assemble(whole, fraction);
  if (number && !rest.empty())
    number = rest.consume_front_insensitive("e") ? applyExponent(*number, rest) : std::nullopt;
  if (number && negative)
    number->unscaled = -number->unscaled;
  return number;
}

std::string formatDecimal(Decimal number) {
  std::string text =
      fmt::format("{}{:0{}}", number.unscaled < 0 ? "-" : "", magnitude(number.unscaled), number.scale + 1);
  if (number.scale > 0)
    text.insert(text.size() - number.scale, 1, '.');
  return text;
}

double decimalToDouble(Decimal number) { return toReal<double>(number, 18); }
float decimalToFloat(Decimal number) { return toReal<float>(number, 10); }

std::optional<Decimal> decimalFrom(double number) {
  return std::isfinite(number) ? fromDigits(number < 0, javaDigits(number)) : std::nullopt;
}

std::optional<Decimal> decimalFrom(float number) {
  return std::isfinite(number) ? fromDigits(number < 0, javaDigits(number)) : std::nullopt;
}

} // namespace eltc
