#pragma once

#include "ir/plugin/Pass.h"

// Each of these leaves a job alone if its target has the capability.

namespace eltc::passes {

/// Turns INTERSECT and EXCEPT into a grouping of both sides' rows.
void groupSetOperations(ir::Job &job, PassContext &context);

/// Turns anti joins into outer joins, and loose semi joins into plain ones.
void restateFilteringJoins(ir::Job &job, PassContext &context);

/// Computes the empty grouping set as a grouping of its own.
void separateGrandTotals(ir::Job &job, PassContext &context);

/// Passes a value that is not deterministic through a table function, if it could be computed twice.
void pinRandomValues(ir::Job &job, PassContext &context);

} // namespace eltc::passes
