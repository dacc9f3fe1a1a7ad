#include "ir/kernels/Calendar.h"

#include "ir/support/Failure.h"

namespace eltc {
namespace {

constexpr CivilDate firstGregorianDay = {1582, 10, 15};
constexpr int64_t daysPerFourYears = 1461;
/// From 1 March of the Julian year 0.
constexpr int64_t julianDaysBeforeEpoch = 719'470;

} // namespace

void refuseDistantTime() {
  throw Failure("a local run cannot hold a time that is more than 290,000 years from 1970").onlyLocally();
}

void refuseNanoseconds(std::string_view text) {
  throw Failure("`{}` is finer than a microsecond, which a local run cannot hold", text)
      .help("keep it as a string, or cut its fraction to six digits")
      .onlyLocally();
}

CivilDate addMonths(CivilDate date, int64_t months) {
  int64_t total = date.year * int64_t{12} + date.month - 1 + months;
  return {static_cast<int>(floorDiv(total, 12)), static_cast<int>(floorMod(total, 12)) + 1, date.day};
}

CivilDate hybridCivil(Date hybrid) {
  if (hybrid >= dateOf(firstGregorianDay))
    return civil(hybrid);
  int64_t quarterDays = 4 * (hybrid.days + julianDaysBeforeEpoch) + 3;
  auto sinceMarch = static_cast<int>(floorMod(quarterDays, daysPerFourYears) / 4);
  int months = (5 * sinceMarch + 2) / 153;
  return addMonths(
      {static_cast<int>(floorDiv(quarterDays, daysPerFourYears)), 3, sinceMarch - (153 * months + 2) / 5 + 1}, months);
}

Date hybridDateOf(CivilDate date) {
  if (date >= firstGregorianDay)
    return dateOf(date);
  CivilDate fromMarch = addMonths(date, -2);
  int sinceMarch = (153 * (fromMarch.month - 1) + 2) / 5 + date.day - 1;
  return {static_cast<int32_t>(floorDiv(fromMarch.year * daysPerFourYears, 4) + sinceMarch - julianDaysBeforeEpoch)};
}

Date toHybridCalendar(Date date) { return date >= dateOf(firstGregorianDay) ? date : hybridDateOf(civil(date)); }

Date fromHybridCalendar(Date hybrid) {
  return hybrid >= dateOf(firstGregorianDay) ? hybrid : dateOf(hybridCivil(hybrid));
}

Timestamp toHybridCalendar(Timestamp timestamp) {
  return timestampOf(toHybridCalendar(dateOf(timestamp)), microsOfDay(timestamp));
}

Timestamp fromHybridCalendar(Timestamp hybrid) {
  return timestampOf(fromHybridCalendar(dateOf(hybrid)), microsOfDay(hybrid));
}

} // namespace eltc
