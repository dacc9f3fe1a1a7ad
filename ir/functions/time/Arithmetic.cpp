#include "ir/functions/time/Arithmetic.h"

#include "ir/functions/time/Arguments.h"
#include "ir/kernels/time/NearDays.h"
#include "ir/support/Failure.h"

#include <algorithm>
#include <array>

namespace eltc {
namespace {

/// Hive adds an interval with java.util.Calendar, which reads early days as Julian ones.
Date addHybridMonths(Date date, int64_t months) {
  constexpr int yearOfChange = 1582;
  constexpr int lastDateYear = 5'800'000;
  CivilDate moved = addMonths(hybridCivil(date), months);
  if (std::abs(moved.year) > lastDateYear)
    refuseDistantTime();
  bool hasJulianLeapDay = moved.year < yearOfChange && moved.month == 2 && moved.year % 4 == 0;
  // In the year of the change, Java lets a day run on into the next month.
  if (moved.year != yearOfChange)
    moved.day = std::min(moved.day, hasJulianLeapDay ? 29 : daysInMonth(moved.year, moved.month));
  return hybridDateOf(moved);
}

/// Hive rounds the milliseconds since 1970 towards zero, so a fraction before then is a second late.
int64_t microsInDifference(Timestamp timestamp) {
  return floorDiv(timestamp.micros, 1000) / 1000 * microsPerSecond + floorMod(timestamp.micros, microsPerSecond);
}

KernelFactory swapped(KernelFactory compute) {
  return [compute = std::move(compute)](const CallSite &site) -> Kernel {
    CallSite other{{site.arguments[1], site.arguments[0]}, site.result, site.session};
    return [kernel = compute(other)](Vectors arguments, Vector &result, size_t rows) {
      kernel(std::array{arguments[1], arguments[0]}, result, rows);
    };
  };
}

/// The overloads that `+` and `-` share. The first three may also be written with the interval first.
std::vector<Overload> shifts(int64_t sign) {
  return {
      {"(date, interval_year_month) -> date",
       [sign](Date date, int32_t months) { return addHybridMonths(date, sign * months); }},
      {"(timestamp as timestamp, interval_year_month) -> timestamp",
       [sign](Timestamp timestamp, int32_t months) {
         return timestampOf(addHybridMonths(dateOf(timestamp), sign * months), microsOfDay(timestamp));
       }},
      {"(date|timestamp, interval_day_time) -> timestamp", reading({Reading::Timestamp},
                                                                   [sign](Timestamp start, int64_t micros) {
                                                                     return Timestamp{
                                                                         checkedMicros(micros, sign, start.micros)};
                                                                   })},
      {"(date, int as int days) -> date",
       [sign](std::optional<Date> date, std::optional<int32_t> days) {
         if (!days)
           throw Failure("Hive fails on a date plus or minus NULL days").help("`date_add` and `date_sub` give NULL");
         return date ? std::optional(addDays(*date, sign * *days)) : std::nullopt;
       }},
      {"(interval_year_month, interval_year_month) -> interval_year_month",
       [sign](int32_t left, int32_t right) { return static_cast<int32_t>(left + sign * right); }},
      {"(interval_day_time, interval_day_time) -> interval_day_time",
       [sign](int64_t left, int64_t right) { return checkedMicros(right, sign, left); }},
  };
}

std::optional<ShortText> truncate(Date date, std::string_view unit) {
  CivilDate first = lookUpCivil(date);
  first.day = 1;
  if (unit == "YEAR" || unit == "YYYY" || unit == "YY")
    first.month = 1;
  else if (unit == "QUARTER" || unit == "Q")
    first.month -= (first.month - 1) % 3;
  else if (unit != "MM" && unit != "MONTH" && unit != "MON")
    return std::nullopt;
  return printDate(dateOf(first));
}

} // namespace

std::vector<Overload> timeAdditions() {
  std::vector<Overload> overloads = shifts(1);
  size_t original = 0;
  for (std::string_view signature :
       {"(interval_year_month, date) -> date", "(interval_year_month, timestamp as timestamp) -> timestamp",
        "(interval_day_time, date|timestamp) -> timestamp"})
    overloads.push_back({signature, swapped(overloads[original++].kernel)});
  return withoutBareNulls(std::move(overloads));
}

std::vector<Overload> timeSubtractions() {
  std::vector<Overload> overloads = shifts(-1);
  overloads.push_back({"(date|timestamp, date|timestamp) -> interval_day_time",
                       reading({Reading::Timestamp, Reading::Timestamp}, [](Timestamp end, Timestamp start) {
                         return checkedMicros(microsInDifference(start), -1, microsInDifference(end));
                       })});
  return withoutBareNulls(std::move(overloads));
}

std::vector<Overload> dateTruncations() {
  return {{"(text|date|timestamp day, text unit) -> string",
           reading({Reading::LeadingDate}, [](Date date, std::string_view unit) { return truncate(date, unit); })}};
}

} // namespace eltc
