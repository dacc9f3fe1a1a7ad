#include "ir/functions/BuiltIns.h"

namespace eltc {

void addAggregateFunctions(Registry & /*registry*/) {}

} // namespace eltc
