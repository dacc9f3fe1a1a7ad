#pragma once

#include "backend/runner/Runner.h"
#include "ir/plugin/Pass.h"

#include <unordered_map>

namespace eltc::explain {

using RealRows = std::unordered_map<const ir::Rel *, uint64_t>;

/// Runs the job, and before each map counts the rows that its operators give. `audience` sees all but the job's rows.
runner::RunOutcome analyze(const ir::Job &job, PassContext &context, Executor &executor, runner::Audience &audience,
                           RealRows &counts);

} // namespace eltc::explain
