#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace eltc {

/// The first argument of `internal_interval`, which is what `interval AMOUNT UNIT` calls.
enum class IntervalUnit : uint8_t { Year, Month, YearToMonth, Day, Hour, Minute, Second, DayToSecond };

/// As SQL spells each.
inline constexpr auto intervalUnitNames = std::to_array<std::string_view>(
    {"year", "month", "year to month", "day", "hour", "minute", "second", "day to second"});

} // namespace eltc
