#include "ir/functions/time/Arguments.h"
#include "ir/functions/time/Time.h"

namespace eltc::times {

void addClock(Registry &registry) {
  registry.add(
      {.name = "current_date",
       .doc = "The date on the run's one clock.",
       .overloads = {{"() -> date", [](const CallSite &site) { return constantKernel(dateOf(wallClockNow(site))); }}}});
  registry.add(
      {.name = "current_timestamp",
       .doc = "The time on the run's one clock.",
       .overloads = {{"() -> timestamp", [](const CallSite &site) { return constantKernel(wallClockNow(site)); }}}});
}

} // namespace eltc::times
