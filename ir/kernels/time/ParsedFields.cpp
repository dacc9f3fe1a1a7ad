#include "ir/kernels/time/ParsedFields.h"

#include <algorithm>
#include <bit>

namespace eltc {
namespace {

using enum DateField;

constexpr int64_t nanosPerSecond = 1'000'000'000;

/// The day of the week that is `weeks` after the one that holds `first`.
Date dayInWeek(Date first, int64_t weeks, int64_t weekday) {
  return addDays(first, 7 * weeks + weekday % 7 - isoWeekday(first) % 7);
}

} // namespace

bool ParsedFields::resolveYear() {
  if (!within(YearOfEra, 1, lastJavaYear) || !within(Year, -lastJavaYear, lastJavaYear))
    return false;
  if (!has(YearOfEra))
    return true;
  bool isCommonEra = has(Era) ? take(Era) == 1 : !has(Year) || get(Year) > 0;
  int64_t year = take(YearOfEra);
  return set(Year, isCommonEra ? year : 1 - year);
}

std::optional<Date> ParsedFields::resolveWeekDate() {
  if (!has(IsoWeekday) || !within(IsoWeekday, 1, 7))
    return std::nullopt;
  if (has(Year)) {
    if (!has(Month) || !has(WeekOfMonth) || !within(Month, 1, 12) || !within(WeekOfMonth, 0, 6))
      return std::nullopt;
    return dayInWeek(checkedDate(take(Year), take(Month), 1), take(WeekOfMonth) - 1, take(IsoWeekday));
  }
  if (!has(WeekYear) || !has(WeekOfYear) || !within(WeekYear, -lastJavaYear, lastJavaYear) ||
      !within(WeekOfYear, 1, 53))
    return std::nullopt;
  int64_t year = take(WeekYear);
  Date date = dayInWeek(checkedDate(year, 1, 1), take(WeekOfYear) - 1, take(IsoWeekday));
  return Moment(date, 0, 0).get(WeekYear) > year ? addDays(date, -7) : date;
}

std::optional<Date> ParsedFields::resolveDate() {
  if (!resolveYear() || !within(Weekday, 1, 7))
    return std::nullopt;
  if (has(Weekday)) {
    take(IsoWeekday);
    set(IsoWeekday, (take(Weekday) + 5) % 7 + 1);
  }
  if (has(Year) && has(Month) && has(Day)) {
    if (!within(Month, 1, 12) || !within(Day, 1, 31))
      return std::nullopt;
    int64_t length = daysInMonth(static_cast<int>(get(Year)), static_cast<int>(get(Month)));
    return checkedDate(take(Year), take(Month), std::min(take(Day), length));
  }
  if (has(Year) && has(DayOfYear)) {
    if (!within(DayOfYear, 1, isLeapYear(static_cast<int>(get(Year))) ? 366 : 365))
      return std::nullopt;
    return checkedDate(take(Year), 1, take(DayOfYear));
  }
  return resolveWeekDate();
}

/// Brings every way to give the time down to Hour, Minute, Second and Nano.
bool ParsedFields::resolveHour() {
  if (!within(HourFrom1, 0, 24) || !within(HourOfHalfDayFrom1, 0, 12) ||
      !within(MilliOfDay, 0, secondsPerDay * 1000 - 1) || !within(NanoOfDay, 0, secondsPerDay * nanosPerSecond - 1))
    return false;
  auto setSeconds = [&](int64_t seconds) {
    return set(Hour, seconds / 3600) && set(Minute, seconds / 60 % 60) && set(Second, seconds % 60);
  };
  bool agree = !has(HourFrom1) || set(Hour, take(HourFrom1) % 24);
  if (has(HourOfHalfDayFrom1))
    agree &= set(HourOfHalfDay, take(HourOfHalfDayFrom1) % 12);
  if (has(HalfDay) && has(HourOfHalfDay))
    agree &= set(Hour, take(HalfDay) * 12 + take(HourOfHalfDay));
  if (has(NanoOfDay)) {
    int64_t nanos = take(NanoOfDay);
    agree &= setSeconds(nanos / nanosPerSecond) && set(Nano, nanos % nanosPerSecond);
  }
  if (has(MilliOfDay)) {
    int64_t millis = take(MilliOfDay);
    agree &=
        setSeconds(millis / 1000) && set(Nano, millis % 1000 * 1'000'000 + (has(Nano) ? get(Nano) % 1'000'000 : 0));
  }
  return agree;
}

bool ParsedFields::agreeWith(const Moment &moment, DateField first, DateField last) const {
  for (uint32_t left = present_ & (2 * bit(last) - bit(first)); left != 0; left &= left - 1)
    if (auto field = static_cast<DateField>(std::countr_zero(left)); get(field) != moment.get(field))
      return false;
  return true;
}

std::optional<ParsedFields::Resolved> ParsedFields::resolve() {
  take(Offset);
  std::optional<Date> date = resolveDate();
  if (!date || !resolveHour())
    return std::nullopt;
  // Java gives up on a time with a gap, such as hours and seconds, before it checks the ranges.
  bool hasGap = has(Hour) && (has(Minute) ? has(Nano) && !has(Second) : has(Second) || has(Nano));
  if (!hasGap && !(within(Hour, 0, 24) && within(Minute, 0, 59) && within(Second, 0, 59) &&
                   within(Nano, 0, nanosPerSecond - 1) && within(HourOfHalfDay, 0, 11)))
    return std::nullopt;
  bool hasTime = has(Hour) && !hasGap;
  int64_t seconds = hasTime ? take(Hour) * 3600 + take(Minute) * 60 + take(Second) : 0;
  int64_t nanos = hasTime ? take(Nano) : 0;
  if (seconds * nanosPerSecond + nanos > secondsPerDay * nanosPerSecond)
    return std::nullopt;
  if (present_ != 0 && !agreeWith(Moment(*date, static_cast<int>(seconds % secondsPerDay), static_cast<int>(nanos)),
                                  Era, hasTime ? NanoOfDay : WeekYear))
    return std::nullopt;
  return Resolved{timestampOf(*date, seconds * microsPerSecond), hasTime};
}

} // namespace eltc
