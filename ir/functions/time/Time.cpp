#include "ir/functions/BuiltIns.h"

namespace eltc {

void addTimeFunctions(Registry & /*registry*/) {}

} // namespace eltc
