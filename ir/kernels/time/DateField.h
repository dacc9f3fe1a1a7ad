#pragma once

#include "ir/kernels/Calendar.h"

namespace eltc {

/// What a letter of a pattern stands for. Weeks are American: they start on Sunday, and the first holds 1 January.
enum class DateField : uint8_t {
  Era,
  Year,
  YearOfEra,
  Quarter,
  Month,
  Day,
  DayOfYear,
  IsoWeekday,
  Weekday,
  DayInAlignedWeek,
  AlignedWeekOfMonth,
  WeekOfMonth,
  WeekOfYear,
  WeekYear,
  // The fields of a time follow.
  Hour,
  HourFrom1,
  HalfDay,
  HourOfHalfDay,
  HourOfHalfDayFrom1,
  Minute,
  Second,
  Milli,
  Nano,
  MilliOfDay,
  NanoOfDay,
  Offset,
};

/// A time on a wall clock, taken apart once.
struct Moment {
  Date date;
  CivilDate civilDate;
  int second;
  int nano;
  /// Whole cycles of the calendar that were taken off a year too distant for a Date.
  int64_t extraYears = 0;

  Moment(Date date, int secondOfDay, int nano) : date(date), civilDate(civil(date)), second(secondOfDay), nano(nano) {}

  int weekday() const { return isoWeekday(date) % 7 + 1; }
  Date saturday() const { return addDays(date, 7 - weekday()); }

  int64_t get(DateField field) const {
    using enum DateField;
    int64_t year = civilDate.year + extraYears;
    switch (field) {
    case Era:
      return year > 0 ? 1 : 0;
    case Year:
      return year;
    case YearOfEra:
      return year > 0 ? year : 1 - year;
    case Quarter:
      return (civilDate.month + 2) / 3;
    case Month:
      return civilDate.month;
    case Day:
      return civilDate.day;
    case DayOfYear:
      return dayOfYear(date);
    case IsoWeekday:
      return isoWeekday(date);
    case Weekday:
      return weekday();
    case DayInAlignedWeek:
      return (civilDate.day - 1) % 7 + 1;
    case AlignedWeekOfMonth:
      return (civilDate.day + 6) / 7;
    case WeekOfMonth:
      return (civilDate.day + 13 - weekday()) / 7;
    case WeekOfYear:
      return (dayOfYear(saturday()) + 6) / 7;
    case WeekYear:
      return civil(saturday()).year + extraYears;
    case Hour:
      return second / 3600;
    case HourFrom1:
      return (second / 3600 + 23) % 24 + 1;
    case HalfDay:
      return second / (12 * 3600);
    case HourOfHalfDay:
      return second / 3600 % 12;
    case HourOfHalfDayFrom1:
      return (second / 3600 + 11) % 12 + 1;
    case Minute:
      return second / 60 % 60;
    case Second:
      return second % 60;
    case Milli:
      return nano / 1'000'000;
    case Nano:
      return nano;
    case MilliOfDay:
      return second * 1000 + nano / 1'000'000;
    case NanoOfDay:
      return second * int64_t{1'000'000'000} + nano;
    case Offset:
      break;
    }
    return 0;
  }
};

enum class NameStyle : uint8_t { Short, Full, Narrow };

/// The English name of a value of Era, Quarter, Month, IsoWeekday or HalfDay; empty if there is no such value.
std::string_view fieldName(DateField field, int64_t value, NameStyle style);

} // namespace eltc
