#pragma once

#include "ir/types/Value.h"

#include <optional>

namespace eltc {

class TimeZone;

constexpr int64_t microsPerSecond = 1'000'000;
constexpr int64_t microsPerMinute = 60 * microsPerSecond;
constexpr int64_t microsPerHour = 60 * microsPerMinute;
constexpr int64_t microsPerDay = 24 * microsPerHour;
constexpr int64_t secondsPerDay = microsPerDay / microsPerSecond;

/// On each side of year 0: how far a Timestamp reaches, and how far Java's dates do.
constexpr int64_t lastYear = 290'000;
constexpr int64_t lastJavaYear = 999'999'999;

/// Division that rounds down, and its remainder. The divisor is positive.
constexpr int64_t floorDiv(int64_t value, int64_t divisor) { return value / divisor - (value % divisor < 0 ? 1 : 0); }
constexpr int64_t floorMod(int64_t value, int64_t divisor) {
  return value % divisor + (value % divisor < 0 ? divisor : 0);
}

/// A day of the proleptic Gregorian calendar. Months and days count from 1, and the year before 1 is 0.
struct CivilDate {
  int year = 1970;
  int month = 1;
  int day = 1;
  auto operator<=>(const CivilDate &) const = default;
};

constexpr bool isLeapYear(int year) { return year % 4 == 0 && (year % 100 != 0 || year % 400 == 0); }

constexpr int daysInMonth(int year, int month) {
  if (month == 2)
    return isLeapYear(year) ? 29 : 28;
  return 30 + (month + month / 8) % 2;
}

namespace detail {
/// The calendar repeats every 400 years. Counting from a 1 March before the earliest Date keeps every step unsigned,
/// and puts the leap day last.
constexpr int64_t daysPerCycle = 146'097;
constexpr int64_t cyclesBeforeYearZero = 14'700;
constexpr int64_t daysBeforeEpoch = 719'468 + cyclesBeforeYearZero * daysPerCycle;
} // namespace detail

constexpr CivilDate civil(Date date) {
  uint64_t quarterDays = 4 * static_cast<uint64_t>(date.days + detail::daysBeforeEpoch) + 3;
  auto century = static_cast<int>(quarterDays / detail::daysPerCycle);
  uint32_t inCentury = static_cast<uint32_t>(quarterDays % detail::daysPerCycle) | 3;
  uint32_t sinceMarch = inCentury % 1461 / 4;
  uint32_t monthAndDay = 2141 * sinceMarch + 197'913;
  int nextYear = sinceMarch >= 306 ? 1 : 0;
  return {static_cast<int>(100 * (century - 4 * detail::cyclesBeforeYearZero) + inCentury / 1461) + nextYear,
          static_cast<int>(monthAndDay >> 16) - 12 * nextYear, static_cast<int>((monthAndDay & 0xFFFF) / 2141) + 1};
}

/// A day past the end of its month runs on into the next.
constexpr Date dateOf(CivilDate date) {
  int beforeMarch = date.month <= 2 ? 1 : 0;
  auto years = static_cast<uint64_t>(date.year - beforeMarch + 400 * detail::cyclesBeforeYearZero);
  auto days = static_cast<int64_t>(1461 * years / 4 - years / 100 + years / 400);
  int sinceMarch = (979 * (date.month + 12 * beforeMarch) - 2919) / 32 + date.day - 1;
  return {static_cast<int32_t>(days + sinceMarch - detail::daysBeforeEpoch)};
}

constexpr Date dateOf(Timestamp timestamp) { return {static_cast<int32_t>(floorDiv(timestamp.micros, microsPerDay))}; }
constexpr int64_t microsOfDay(Timestamp timestamp) { return floorMod(timestamp.micros, microsPerDay); }
constexpr int64_t epochSeconds(Timestamp timestamp) { return floorDiv(timestamp.micros, microsPerSecond); }

/// 1 for Monday to 7 for Sunday.
constexpr int isoWeekday(Date date) { return static_cast<int>(floorMod(int64_t{date.days} + 3, 7)) + 1; }

constexpr int dayOfYear(Date date) { return date.days - dateOf(CivilDate{civil(date).year, 1, 1}).days + 1; }

/// An ISO week belongs to the year of its Thursday.
constexpr Date thursdayOfWeek(Date date) { return {static_cast<int32_t>(int64_t{date.days} + 4 - isoWeekday(date))}; }
constexpr int isoWeek(Date date) { return (dayOfYear(thursdayOfWeek(date)) + 6) / 7; }

/// As java.util.Calendar counts: year 0 is 1 BC.
constexpr int yearOfEra(int year) { return year > 0 ? year : 1 - year; }

/// Wraps around, as Java's int does.
constexpr Date addDays(Date date, int64_t days) { return {static_cast<int32_t>(date.days + days)}; }

/// Each throws the Failure for what Hive's timestamps hold and a Timestamp does not.
[[noreturn]] void refuseDistantTime();
[[noreturn]] void refuseNanoseconds(std::string_view text);

/// `count * unit + micros`, or a Failure if that leaves the 290,000 years that a Timestamp has on each side of 1970.
inline int64_t checkedMicros(int64_t count, int64_t unit, int64_t micros = 0) {
  constexpr int64_t limit = 106'000'000 * microsPerDay;
  int64_t total = 0;
  if (__builtin_mul_overflow(count, unit, &total) || __builtin_add_overflow(total, micros, &total) || total < -limit ||
      total > limit)
    refuseDistantTime();
  return total;
}

inline Timestamp timestampOf(Date date, int64_t timeOfDay = 0) {
  return {checkedMicros(date.days, microsPerDay, timeOfDay)};
}

/// As `dateOf`, for a year that may be out of reach.
inline Date checkedDate(int64_t year, int64_t month, int64_t day) {
  if (year < -lastYear || year > lastYear)
    refuseDistantTime();
  return dateOf(CivilDate{static_cast<int>(year), static_cast<int>(month), static_cast<int>(day)});
}

/// Keeps the day, even if the new month is too short for it.
CivilDate addMonths(CivilDate date, int64_t months);

// The hybrid calendar is Julian before 1582-10-15. ORC, Parquet and java.util.Calendar count their days in it.

CivilDate hybridCivil(Date hybrid);
Date hybridDateOf(CivilDate date);
/// Each keeps the year, month and day as they are written, and changes the number that stands for them.
Date toHybridCalendar(Date date);
Date fromHybridCalendar(Date hybrid);
Timestamp toHybridCalendar(Timestamp timestamp);
Timestamp fromHybridCalendar(Timestamp hybrid);

/// Text that needs no allocation.
struct ShortText {
  char bytes[39];
  uint8_t length = 0;
  operator std::string_view() const { return {bytes, length}; }
  std::string str() const { return {bytes, length}; }
};

// Values as Hive prints them, in a cast and in a text file alike.

ShortText printDate(Date date);
ShortText printTimestamp(Timestamp timestamp);
/// `2024-02-29 12:34:56.0 Europe/Paris`
std::string printTimestampLocalTZ(Timestamp utc, const TimeZone &zone);
ShortText printYearMonthInterval(int32_t months);
ShortText printDayTimeInterval(int64_t micros);

// Text as a cast reads it; nothing where Hive gives NULL. Hive puts a time without a date on `today`.

/// What becomes of the digits of a second after the sixth, unless they are zeros.
enum class Nanoseconds : uint8_t { Refuse, Drop };

std::optional<Date> parseDate(std::string_view text, Date today);
std::optional<Timestamp> parseTimestamp(std::string_view text, Date today, Nanoseconds finer = Nanoseconds::Refuse);
/// In UTC. `zone` applies if the text names none.
std::optional<Timestamp> parseTimestampLocalTZ(std::string_view text, const TimeZone &zone);
std::optional<int32_t> parseYearMonthInterval(std::string_view text);
std::optional<int64_t> parseDayTimeInterval(std::string_view text);

// The narrower readers that literals and some functions use.

/// `y-m-d`, and then anything but a digit.
std::optional<Date> parseLeadingDate(std::string_view text);
/// `y-m-d h:m:s[.f]`, or ISO 8601 with a `T` and no zone.
std::optional<Timestamp> parseDateAndTime(std::string_view text, Nanoseconds finer = Nanoseconds::Refuse);

// A field of a text file, as LazySimpleSerDe reads it. It takes nothing shorter than `yyyy-m-d`.

constexpr size_t shortestDateField = 8;

inline std::optional<Date> parseDateField(std::string_view text) {
  return text.size() < shortestDateField ? std::nullopt : parseLeadingDate(text);
}
inline std::optional<Timestamp> parseTimestampField(std::string_view text) {
  return text.size() < shortestDateField ? std::nullopt : parseDateAndTime(text);
}

} // namespace eltc
