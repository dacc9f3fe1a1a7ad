#include "tools/eltc/Commands.h"

namespace eltc::cli {

ExitStatus opt(const Arguments &, Registry &, Console &) { throw WrongCall("textual IR cannot be read yet"); }

} // namespace eltc::cli
