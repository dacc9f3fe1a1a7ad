#include "ir/functions/BuiltIns.h"

namespace eltc {

void addOperators(Registry & /*registry*/) {}

} // namespace eltc
