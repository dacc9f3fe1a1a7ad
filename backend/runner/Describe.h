#pragma once

#include "backend/runner/Outcome.h"
#include "ir/plan/Plan.h"
#include "ir/support/Diagnostics.h"

namespace eltc::runner {

/// An indented line for each effect of the step that its author would notice.
std::string describe(const ir::PlanStep &step);

/// `5 rows to clean, 1 row to rejected`
std::string describe(const std::vector<Written> &outputs);

/// The message of the first error, or nothing.
std::string firstError(const Diagnostics &diagnostics);

} // namespace eltc::runner
