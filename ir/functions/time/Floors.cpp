#include "ir/functions/time/Arguments.h"
#include "ir/functions/time/Time.h"
#include "ir/support/Failure.h"

namespace eltc::times {
namespace {

using Floor = Timestamp (*)(Timestamp);

template <int64_t Unit> Timestamp floorTo(Timestamp time) { return {time.micros - floorMod(time.micros, Unit)}; }

template <int Months> Timestamp floorToMonths(Timestamp time) {
  CivilDate date = civil(dateOf(time));
  return timestampOf(dateOf(CivilDate{date.year, date.month - (date.month - 1) % Months, 1}));
}

Timestamp floorToWeek(Timestamp time) { return timestampOf(addDays(dateOf(time), 1 - isoWeekday(dateOf(time)))); }

Overload onWallClock(Floor floor) {
  return {"(timestamplocaltz time) -> timestamp with local time zone", [floor](const CallSite &site) {
            return rowKernel(
                [floor, zone = zoneOf(site)](Timestamp utc) { return zone.toUtc(floor(zone.toWallClock(utc))); });
          }};
}

template <Floor floor> void addFloor(Registry &registry, std::string_view name, std::string_view doc) {
  registry.add({.name = name,
                .doc = doc,
                .overloads = {onWallClock(floor), {"(timestamp as timestamp time) -> timestamp", [](Timestamp time) {
                                                     return floor(time);
                                                   }}}});
}

Timestamp tumble(std::optional<Timestamp> time, std::optional<int64_t> length, Rest origin) {
  if (!time || !length || (origin.size() > 0 && origin.isNull(0)))
    throw Failure("`tumbling_window` fails on NULL").help("leave out such rows first");
  // Hive takes the microseconds of the length's fraction for milliseconds.
  int64_t millis = *length / microsPerSecond * 1000 + *length % microsPerSecond;
  if (millis == 0)
    throw Failure("`tumbling_window` fails on a length of zero");
  int64_t at = floorDiv(time->micros, 1000);
  int64_t offset = at % millis - (origin.size() > 0 ? floorDiv(origin.get<Timestamp>(0).micros, 1000) % millis : 0);
  return {checkedMicros(at - (offset < 0 ? offset + millis : offset), 1000)};
}

} // namespace

void addFloors(Registry &registry) {
  addFloor<floorToMonths<12>>(registry, "floor_year", "The start of the year, also written `floor(time to year)`.");
  addFloor<floorToMonths<3>>(registry, "floor_quarter", "The start of the quarter.");
  addFloor<floorToMonths<1>>(registry, "floor_month", "The start of the month.");
  addFloor<floorToWeek>(registry, "floor_week", "The start of the week's Monday.");
  addFloor<floorTo<microsPerDay>>(registry, "floor_day", "The start of the day.");
  addFloor<floorTo<microsPerHour>>(registry, "floor_hour", "The start of the hour.");
  addFloor<floorTo<microsPerMinute>>(registry, "floor_minute", "The start of the minute.");
  addFloor<floorTo<microsPerSecond>>(registry, "floor_second", "The start of the second.");
  registry.add(
      {.name = "tumbling_window",
       .doc =
           "The start of the span that holds the time, where spans of one length are laid from `origin` or from 1970.",
       .overloads = {{"(temporal time, interval_day_time as interval_day_time length, [temporal origin]) -> timestamp",
                      reading({Reading::Timestamp, Reading::AsItIs, Reading::Timestamp}, tumble), refuseBareNull}}});
}

} // namespace eltc::times
