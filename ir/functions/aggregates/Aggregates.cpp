#include "ir/functions/aggregates/Aggregates.h"

#include "ir/functions/BuiltIns.h"

namespace eltc {

void addAggregateFunctions(Registry &registry) {
  registry.beginFamily("Aggregates");
  addTotals(registry);
  addCollectors(registry);
  addStatistics(registry);
  addDistributions(registry);
  addNGrams(registry);
  registry.beginFamily("Window functions");
  addWindowFunctions(registry);
}

} // namespace eltc
