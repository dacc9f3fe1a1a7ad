#pragma once

#include "backend/hiveql/Context.h"

namespace eltc::hiveql {

/// Notes the settings under which the version gives the right rows for a query. Throws a Failure if there are none.
void steerRoundHazards(const ir::Rel *query, Context &context);

} // namespace eltc::hiveql
