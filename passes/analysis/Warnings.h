#pragma once

#include "ir/plugin/Pass.h"

namespace eltc::passes {

void warn(ir::Job &job, PassContext &context);

} // namespace eltc::passes
