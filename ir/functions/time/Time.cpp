#include "ir/functions/time/Time.h"

#include "ir/functions/BuiltIns.h"

namespace eltc {

void addTimeFunctions(Registry &registry) {
  using namespace times;
  registry.beginFamily("Dates and times");
  for (auto *addGroup : {addClock, addParts, addDayArithmetic, addFloors, addFormats, addZones, addIntervals})
    addGroup(registry);
}

} // namespace eltc
