#pragma once

#include <cstdint>
#include <cstdlib>

namespace eltc {

// Each writes at `out`, and returns the end of what it wrote.

inline char *writePair(char *out, uint32_t value) {
  out[0] = static_cast<char>('0' + value / 10);
  out[1] = static_cast<char>('0' + value % 10);
  return out + 2;
}

/// With zeros in front, up to `width`.
inline char *writeDigits(char *out, uint64_t value, int width) {
  if (width == 2 && value < 100)
    return writePair(out, value);
  if (width == 4 && value < 10'000)
    return writePair(writePair(out, value / 100), value % 100);
  int length = 1;
  for (uint64_t higher = value / 10; higher != 0; higher /= 10)
    ++length;
  char *end = out + (length < width ? width : length);
  for (char *digit = end; digit != out; value /= 10)
    *--digit = static_cast<char>('0' + value % 10);
  return end;
}

/// `+hh`, then pairs for the minutes and seconds: at least `least` in all, and up to `most` unless they are zero.
inline char *writeOffset(char *out, int seconds, int least, int most, bool colons) {
  *out++ = seconds < 0 ? '-' : '+';
  int left = std::abs(seconds);
  for (int pairs = 0, unit = 3600; pairs < least || (pairs < most && left >= unit); ++pairs, unit /= 60) {
    if (colons && pairs > 0)
      *out++ = ':';
    out = writePair(out, left / unit);
    left %= unit;
    if (unit == 1)
      break;
  }
  return out;
}

} // namespace eltc
