#include "ir/functions/numbers/Numbers.h"

#include "ir/functions/BuiltIns.h"

namespace eltc {

void addNumberFunctions(Registry &registry) {
  registry.beginFamily("Numbers");
  addElementaryFunctions(registry);
  addRounding(registry);
  addTruncation(registry);
  addWidthBucket(registry);
  addBaseConversions(registry);
}

} // namespace eltc
