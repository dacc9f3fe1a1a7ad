#include "ir/functions/operators/Operators.h"

#include "ir/functions/BuiltIns.h"

namespace eltc {

void addOperators(Registry &registry) {
  registry.beginFamily("Operators and conditions");
  addArithmetic(registry);
  addBitOperators(registry);
  addComparisons(registry);
  addLogic(registry);
  addConditionals(registry);
  addCasts(registry);
}

} // namespace eltc
