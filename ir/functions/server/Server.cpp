#include "ir/functions/BuiltIns.h"

namespace eltc {

void addServerFunctions(Registry & /*registry*/) {}

} // namespace eltc
