#pragma once

#include "backend/hiveql/functions/Form.h"

namespace eltc::hiveql {

/// What to write for a call to which the version gives another meaning than Hive 4 does row by row, or none. Empty if
/// the call can stand as it is. Throws a Failure if nothing can stand for it.
Form respelling(const Call &call);

} // namespace eltc::hiveql
