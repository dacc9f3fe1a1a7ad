// Hive moves the point of the exact value, keeps the low 64 bits of the whole part, and moves the point back.

#include "ir/functions/BareNulls.h"
#include "ir/functions/numbers/Numbers.h"
#include "ir/functions/time/Arithmetic.h"
#include "ir/kernels/Decimal.h"
#include "ir/kernels/NumberText.h"
#include "ir/kernels/Slots.h"
#include "ir/support/Failure.h"

#include <llvm/ADT/APInt.h>

#include <algorithm>

namespace eltc {
namespace {

constexpr int maxPlaces = std::numeric_limits<double>::max_exponent10;

/// The low 64 bits of the whole part of `number * 2^twos * 10^tens`.
int64_t wrappedWhole(Int128 number, int twos, int tens) {
  constexpr int narrowPower = 18;
  if (number == static_cast<int64_t>(number) && std::abs(tens) <= narrowPower && -127 < twos && twos <= 0) {
    Int128 scaled = tens >= 0 ? number * powersOfTen[tens] : number / powersOfTen[-tens];
    return static_cast<int64_t>(scaled < 0 ? -(-scaled >> -twos) : scaled >> -twos);
  }
  unsigned bits = 128 + std::abs(twos) + 4 * std::abs(tens);
  llvm::APInt wide = llvm::APInt(128, {static_cast<uint64_t>(number), static_cast<uint64_t>(number >> 64)}).sext(bits);
  llvm::APInt divisor(bits, 1);
  (twos >= 0 ? wide : divisor) <<= std::abs(twos);
  for (int count = std::abs(tens); count > 0; --count)
    (tens >= 0 ? wide : divisor) *= 10;
  return static_cast<int64_t>(wide.sdiv(divisor).extractBitsAsZExtValue(64, 0));
}

int placesOf(const Rest &rest) {
  if (rest.size() > 0 && rest.isNull(0))
    throw Failure("a local run cannot `trunc` to NULL places, for which Hive takes those of the row before")
        .help("write `coalesce(places, 0)`")
        .onlyLocally();
  int64_t places = rest.size() == 0 ? 0 : rest.get<int64_t>(0);
  if (places < -maxPlaces || places > maxPlaces)
    throw Failure("`trunc` cannot keep {} places", places).help("it takes {} to {}", -maxPlaces, maxPlaces);
  return static_cast<int>(places);
}

/// A double is cut as it is stored, and a float as the digits that its double prints as.
template <std::floating_point T> int64_t keptDigits(T x, int places) {
  if (!std::isfinite(x))
    throw Failure("`trunc` cannot cut {}", formatDouble(x)).help("filter such values out, or use `round`");
  if constexpr (std::is_same_v<T, float>) {
    Digits digits = javaDigits(double{x});
    return wrappedWhole(x < 0 ? -Int128{digits.significand} : digits.significand, 0, digits.exponent + places);
  }
  constexpr int bits = std::numeric_limits<double>::digits;
  int exponent = 0;
  auto mantissa = static_cast<int64_t>(std::ldexp(std::frexp(double{x}, &exponent), bits));
  return wrappedWhole(mantissa, exponent - bits, places);
}

template <typename T> T truncateNumber(T x, Rest rest) {
  int places = placesOf(rest);
  if constexpr (std::is_integral_v<T>) {
    return static_cast<T>(roundDecimal({x}, places, Rounding::Down).value_or(Decimal()).unscaled);
  } else {
    int64_t kept = keptDigits(x, places);
    if (0 <= places && places <= Type::maxPrecision)
      return static_cast<T>(decimalToDouble({kept, places}));
    return static_cast<T>(parseReal<double>(fmt::format("{}e{}", kept, -places)).value_or(0));
  }
}

Kernel numberTruncation(const CallSite &site) {
  return withNumberSlot(site.result, []<typename T>(T) { return rowKernel(truncateNumber<T>); });
}

Kernel decimalTruncation(const CallSite &site) {
  return rowKernel([type = site.result](Decimal x, Rest rest) {
    int places = std::max(placesOf(rest), -Type::maxPrecision);
    Decimal kept{wrappedWhole(x.unscaled, 0, places - x.scale), places};
    return fitDecimal(roundDecimal(kept, Type::maxPrecision), type);
  });
}

void truncatedDecimalType(std::span<const Argument> arguments, CallTypes &types) {
  Type exact = types.parameters[0];
  const Value *places = arguments.size() > 1 ? arguments[1].constant : nullptr;
  int scale = places != nullptr && !places->isNull()
                  ? static_cast<int>(std::clamp<int64_t>(places->integer(), 0, maxPlaces))
                  : 0;
  int digits = exact.precision() - exact.scale() + scale;
  if (digits < 1 || digits > Type::maxPrecision)
    throw Failure("{} cut to {} places would have {} digits", exact, scale, digits)
        .help("a decimal has 1 to 38; cast it first");
  types.result = Type::decimal(digits, scale);
}

} // namespace

void addTruncation(Registry &registry) {
  std::vector<Overload> overloads = dateTruncations();
  overloads.push_back(
      {"(integer|floating x, [integer as bigint places]) -> the type of x", numberTruncation, keepsFirstType});
  overloads.push_back({"(decimal x, [integer as bigint places]) -> decimal", decimalTruncation, truncatedDecimalType});
  registry.add(
      {.name = "trunc",
       .doc = "The first day of the 'MM', 'Q' or 'YY' that holds a day; or a number cut off after so many places.",
       .overloads = withoutBareNulls(std::move(overloads))});
}

} // namespace eltc
