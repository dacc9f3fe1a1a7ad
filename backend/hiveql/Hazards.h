#pragma once

#include "backend/hiveql/Context.h"

namespace eltc::hiveql {

/// Notes the settings under which the version gives the right rows for a query. Throws a Failure if there are none.
void steerRoundHazards(const ir::Rel *query, Context &context);

/// Whether Hive's optimizer may leave the query to the older planner, which understands less.
bool mayBeDeclined(const ir::Rel *query);

} // namespace eltc::hiveql
