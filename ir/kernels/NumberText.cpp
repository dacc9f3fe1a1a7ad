#include "ir/kernels/NumberText.h"

#include <fast_float/fast_float.h>
#include <fmt/format.h>
#include <llvm/ADT/StringExtras.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <limits>

namespace eltc {
namespace {

template <typename Real> std::string formatReal(Real number) {
  if (std::isnan(number))
    return "NaN";
  std::string text = std::signbit(number) ? "-" : "";
  if (std::isinf(number))
    return text + "Infinity";
  auto [significand, exponent] = javaDigits(number);
  fmt::format_int buffer(significand);
  std::string_view digits(buffer.data(), buffer.size());
  int wholeDigits = static_cast<int>(digits.size()) + exponent;
  if (wholeDigits < -2 || wholeDigits > 7)
    return fmt::format("{}{}.{}E{}", text, digits[0], digits.size() > 1 ? digits.substr(1) : "0", wholeDigits - 1);
  if (wholeDigits <= 0)
    text.append("0.").append(-wholeDigits, '0').append(digits);
  else if (exponent >= 0)
    text.append(digits).append(exponent, '0').append(".0");
  else
    text.append(digits.substr(0, wholeDigits)).append(".").append(digits.substr(wholeDigits));
  return text;
}

template <typename Real> std::optional<Real> parseMagnitude(llvm::StringRef text) {
  if (text == "NaN")
    return std::numeric_limits<Real>::quiet_NaN();
  if (text == "Infinity")
    return std::numeric_limits<Real>::infinity();
  if (!text.empty() && llvm::StringRef("fFdD").contains(text.back()))
    text = text.drop_back();
  if (text.empty() || !(llvm::isDigit(text[0]) || text[0] == '.'))
    return std::nullopt;
  Real number = 0;
  if (fast_float::from_chars(text.begin(), text.end(), number).ptr == text.end())
    return number;
  if (!text.starts_with_insensitive("0x") || !text.contains_insensitive('p'))
    return std::nullopt;
  return llvm::to_float(text, number) ? std::optional(number) : std::nullopt;
}

} // namespace

std::string formatDouble(double number) { return formatReal(number); }
std::string formatFloat(float number) { return formatReal(number); }

std::optional<int64_t> parseBigInt(std::string_view text) {
  const char *next = text.data();
  const char *end = next + text.size();
  bool negative = text.starts_with('-');
  if (negative || text.starts_with('+'))
    ++next;
  if (next == end || (*next == '.' && next + 1 == end))
    return std::nullopt;
  uint64_t size = 0;
  if (*next != '.') {
    auto [after, error] = std::from_chars(next, end, size);
    if (error != std::errc() || size > uint64_t{std::numeric_limits<int64_t>::max()} + negative)
      return std::nullopt;
    next = after;
  }
  if (next != end && (*next != '.' || !std::all_of(next + 1, end, llvm::isDigit)))
    return std::nullopt;
  return static_cast<int64_t>(negative ? -size : size);
}

std::string_view trimControls(std::string_view text) {
  while (!text.empty() && static_cast<unsigned char>(text.front()) <= ' ')
    text.remove_prefix(1);
  while (!text.empty() && static_cast<unsigned char>(text.back()) <= ' ')
    text.remove_suffix(1);
  return text;
}

template <std::floating_point T> std::optional<T> parseReal(std::string_view text) {
  text = trimControls(text);
  bool negative = text.starts_with('-');
  if (negative || text.starts_with('+'))
    text.remove_prefix(1);
  std::optional<T> number = parseMagnitude<T>(text);
  return number && negative ? -*number : number;
}

template std::optional<float> parseReal(std::string_view text);
template std::optional<double> parseReal(std::string_view text);

} // namespace eltc
