#include "ir/functions/BuiltIns.h"

namespace eltc {

void addStringFunctions(Registry & /*registry*/) {}

} // namespace eltc
