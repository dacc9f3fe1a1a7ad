#pragma once

#include "backend/hiveql/functions/Form.h"

// Hive's planner rewrites some expressions as if a NULL could not occur in them. It does not look into `nvl`.

namespace eltc::hiveql {

/// It takes `a / b` to be NULL only if `a` or `b` is, so that `coalesce(a / b, 0)` is NULL where `b` is zero.
Form nullTestOfQuotient(const Call &call);

/// It makes a NOT BETWEEN of `x < a OR x > b`, which is NULL wherever a bound is.
Form outsideOfBounds(const Call &call);

} // namespace eltc::hiveql
