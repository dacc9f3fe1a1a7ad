#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string_view>

namespace eltc {

/// Reads the pieces of a date from the front of a text. A read that fails takes nothing.
struct Scanner {
  /// Any more may not fit an int64_t.
  static constexpr size_t mostDigits = 18;

  std::string_view rest;

  static bool isDigit(char character) { return character >= '0' && character <= '9'; }
  static char upper(char character) {
    return character >= 'a' && character <= 'z' ? static_cast<char>(character - 'a' + 'A') : character;
  }

  bool atEnd() const { return rest.empty(); }
  bool atDigit() const { return !rest.empty() && isDigit(rest.front()); }
  size_t digitsAhead() const { return std::ranges::find_if_not(rest, isDigit) - rest.begin(); }

  bool take(char expected) {
    if (!rest.starts_with(expected))
      return false;
    rest.remove_prefix(1);
    return true;
  }

  /// Ignores the case of ASCII letters.
  bool takeWord(std::string_view word) {
    if (!std::ranges::equal(rest.substr(0, word.size()), word, {}, upper, upper))
      return false;
    rest.remove_prefix(word.size());
    return true;
  }

  /// -1 for `-`, 1 for `+`, and 0 for neither.
  int sign() { return take('-') ? -1 : static_cast<int>(take('+')); }

  /// As many digits as there are, up to `most`.
  template <typename Integer> bool digits(size_t least, size_t most, Integer &value) {
    size_t count = 0;
    int64_t total = 0;
    for (; count < most && count < rest.size() && isDigit(rest[count]); ++count)
      total = total * 10 + (rest[count] - '0');
    if (count < least)
      return false;
    rest.remove_prefix(count);
    value = static_cast<Integer>(total);
    return true;
  }

  /// The digits after a decimal point, up to `most` of nine, as nanoseconds.
  bool fraction(size_t least, size_t most, int &nanos) {
    size_t before = rest.size();
    if (!digits(least, most, nanos))
      return false;
    for (size_t count = before - rest.size(); count < 9; ++count)
      nanos *= 10;
    return true;
  }

  /// `+hh`, then up to `most` pairs of digits in all and at least `least`, each below 60; as seconds.
  std::optional<int> offset(int least, int most, bool colons) {
    Scanner ahead = *this;
    int direction = ahead.sign();
    int seconds = 0;
    int pairs = 0;
    for (int unit = 3600; direction != 0 && pairs < most; unit /= 60, ++pairs) {
      Scanner next = ahead;
      int pair = 0;
      if ((colons && pairs > 0 && !next.take(':')) || !next.digits(2, 2, pair) || pair > 59)
        break;
      seconds += pair * unit;
      ahead = next;
    }
    if (pairs < least)
      return std::nullopt;
    *this = ahead;
    return direction * seconds;
  }
};

} // namespace eltc
