#pragma once

#include "ir/plan/Plan.h"
#include "ir/plugin/Pass.h"

namespace eltc {

/// Decides the effects of a legalized job, and their order.
ir::Plan lower(const ir::Job &job, PassContext &context);

} // namespace eltc
