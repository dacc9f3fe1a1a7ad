#include "ir/functions/BuiltIns.h"

namespace eltc {

void addBuiltInFunctions(Registry &registry) {
  addOperators(registry);
  addNumberFunctions(registry);
  addStringFunctions(registry);
  addTimeFunctions(registry);
  addCollectionFunctions(registry);
  addAggregateFunctions(registry);
  addServerFunctions(registry);
}

} // namespace eltc
