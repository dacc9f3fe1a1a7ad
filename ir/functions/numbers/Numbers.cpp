#include "ir/functions/BuiltIns.h"

namespace eltc {

void addNumberFunctions(Registry & /*registry*/) {}

} // namespace eltc
