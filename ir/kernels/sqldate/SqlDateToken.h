#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace eltc {

/// A field of a SqlDatePattern, or what stands between fields.
struct SqlDateToken {
  enum class Kind : uint8_t {
    Year,
    Month,
    Day,
    DayOfYear,
    IsoYear,
    IsoWeek,
    IsoWeekday,
    Hour,
    HourOfHalfDay,
    HalfDay,
    Minute,
    Second,
    SecondOfDay,
    Fraction,
    // These are only written.
    Quarter,
    AlignedWeekOfYear,
    AlignedWeekOfMonth,
    Weekday,
    // These are only read.
    ZoneHours,
    ZoneMinutes,
    // These are no fields.
    Separators,
    Text,
  };

  static constexpr std::string_view separators = "-: ./;',";

  Kind kind;
  /// As the pattern spells it.
  std::string text;
  size_t width = 0;
  /// Of a month or a weekday.
  bool isName = false;
  /// Set by `FM`.
  bool isUnpadded = false;
};

} // namespace eltc
