#include "ir/functions/time/Arguments.h"
#include "ir/functions/time/Time.h"
#include "ir/support/Failure.h"

namespace eltc::times {
namespace {

/// Java takes a name that it does not know for GMT.
TimeZone zoneOrGmt(std::string_view name) { return TimeZone::findLegacy(name).value_or(TimeZone()); }

std::vector<Overload> zoneShift(bool toUtc) {
  KernelFactory kernel = reading({Reading::ExactTimestamp}, [toUtc](const CallSite &site) {
    return rowKernel(
        [toUtc, zone = Prepared<TimeZone>(site, 1, zoneOrGmt)](Timestamp time, std::string_view name) mutable {
          return toUtc ? zone(name).toUtc(time) : zone(name).toWallClock(time);
        });
  });
  return {{"(text|temporal time, scalar as string zone) -> timestamp", kernel},
          {"(integer|boolean milliseconds, scalar as string zone) -> timestamp", kernel},
          {"(floating|decimal seconds, scalar as string zone) -> timestamp", kernel}};
}

/// Hive prints the day in the hybrid calendar, without its era, and reads that back.
Date asHybrid(Date date) {
  CivilDate written = hybridCivil(date);
  written.year = yearOfEra(written.year);
  if (written.day > daysInMonth(written.year, written.month) || written.year > 9999)
    throw Failure("`datetime_legacy_hybrid_calendar` fails on {}", printDate(date).str());
  return dateOf(written);
}

} // namespace

void addZones(Registry &registry) {
  registry.add({.name = "from_utc_timestamp",
                .doc = "A time in UTC, on the clocks of a zone; an unknown zone is UTC.",
                .overloads = zoneShift(/*toUtc=*/false)});
  registry.add({.name = "to_utc_timestamp",
                .doc = "A time on the clocks of a zone, in UTC; an unknown zone is UTC.",
                .overloads = zoneShift(/*toUtc=*/true)});
  registry.add({.name = "to_epoch_milli",
                .doc = "The milliseconds since 1970, taking a plain timestamp to be in UTC.",
                .overloads = {{"(timestamp|timestamplocaltz time) -> bigint",
                               [](Timestamp time) { return floorDiv(time.micros, 1000); }, refuseBareNull}}});
  registry.add({.name = "datetime_legacy_hybrid_calendar",
                .doc = "The same day as the Julian calendar names it, if it is before 1582-10-15.",
                .overloads = {{"(date as date day) -> date", [](Date day) { return asHybrid(day); }, refuseBareNull},
                              {"(timestamp as timestamp time) -> timestamp", [](Timestamp time) {
                                 return timestampOf(asHybrid(dateOf(time)), microsOfDay(time));
                               }}}});
}

} // namespace eltc::times
