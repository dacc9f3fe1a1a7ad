#pragma once

#include "ir/plan/Plan.h"
#include "ir/support/Diagnostics.h"

namespace eltc::local {

/// Reports each call that a laptop cannot compute, and each `set` that would make Hive give other rows than a local run
/// does. The other settings only tune a cluster.
void reportLimits(const ir::Plan &plan, const Session &session, Diagnostics &diagnostics);

} // namespace eltc::local
