#include "ir/functions/BuiltIns.h"

namespace eltc {

void addCollectionFunctions(Registry & /*registry*/) {}

} // namespace eltc
