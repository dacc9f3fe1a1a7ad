#include "backend/hiveql/Dialects.h"

namespace eltc {

void addHiveDialects(Registry &) {}

} // namespace eltc
