#pragma once

#include <concepts>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

// Numbers as Hive reads and writes them. Decimals are in Decimal.h.

namespace eltc {

/// The number `significand * 10^exponent`.
struct Digits {
  uint64_t significand = 0;
  int exponent = 0;
};

/// The digits that Java 8 prints for the magnitude of a finite number. They are not always the fewest that identify it.
Digits javaDigits(double number);
Digits javaDigits(float number);

/// Java 8's `Double.toString` and `Float.toString`: `100.0`, `1.0E7`, `NaN`, `-Infinity`.
std::string formatDouble(double number);
std::string formatFloat(float number);

/// As a text table reads a bigint: a sign, digits, and a fraction that is dropped. No blanks.
std::optional<int64_t> parseBigInt(std::string_view text);

/// The same, and none if it does not fit.
template <std::signed_integral T> std::optional<T> parseInteger(std::string_view text) {
  std::optional<int64_t> number = parseBigInt(text);
  return number && std::in_range<T>(*number) ? std::optional(static_cast<T>(*number)) : std::nullopt;
}

/// Java's `trim`, which a cast to an integer applies before `parseInteger`.
std::string_view trimControls(std::string_view text);

/// Java's `parseDouble` or `parseFloat`, which both a cast and a text table use: ` 1e3 `, `1.5f`, `NaN`, `0x1p4`.
template <std::floating_point T> std::optional<T> parseReal(std::string_view text);

} // namespace eltc
