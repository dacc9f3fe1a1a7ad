#pragma once

#include "ir/types/Value.h"

namespace eltc::strings {

/// The magnitude `0.digits * 10^point`, for laying out. The digits end in no zero, and zero has none.
struct Figures {
  /// The digits that Java prints for a finite number.
  explicit Figures(double number);
  explicit Figures(Decimal number);

  /// Zero outside the digits.
  char digit(int place) const { return 0 <= place && place < std::ssize(digits) ? digits[place] : '0'; }
  int count() const { return static_cast<int>(digits.size()); }

  /// Keeps the first `kept` digits. A tie is a rest of exactly one half.
  void round(int kept, bool tieGoesUp);

  /// The digits at the places [first, last).
  std::string between(int first, int last) const;

  std::string digits;
  int point = 1;

private:
  void dropZeros();
};

/// Puts a comma between every `groupSize` digits, counted from `end`.
void groupDigits(std::string &text, size_t end, size_t groupSize);

} // namespace eltc::strings
