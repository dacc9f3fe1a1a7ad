#pragma once

#include "ir/kernels/time/DateField.h"

namespace eltc {

/// A run of one letter in a DatePattern, or what stands between letters.
struct DatePatternPart {
  enum class Kind : uint8_t {
    Literal,
    Number,
    TwoDigitYear,
    Fraction,
    Name,
    /// `least` and `most` count its pairs of digits, and `text` stands for zero.
    Offset,
    /// `GMT+8`, or in the full style `GMT+08:00`.
    GmtOffset,
    ZoneId,
    ZoneName,
    OptionalStart,
    OptionalEnd,
  };

  enum class Sign : uint8_t {
    Never,
    IfNegative,
    /// Also `+`, if there are more than `least` digits.
    IfLong,
  };

  /// The most digits that Java gives a number.
  static constexpr int anyWidth = 19;

  Kind kind = Kind::Literal;
  DateField field = DateField::Year;
  int least = 1;
  int most = anyWidth;
  Sign sign = Sign::IfNegative;
  NameStyle style = NameStyle::Short;
  bool colons = false;
  /// The digits that it leaves for the numbers of fixed width that follow at once, as in `yyyyMMdd`.
  int reserved = 0;
  /// The width to which `p` pads it with blanks.
  int padding = 0;
  std::string text;
};

} // namespace eltc
