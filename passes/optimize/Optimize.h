#pragma once

#include "ir/plugin/Pass.h"

namespace eltc::passes {

void simplify(ir::Job &job, PassContext &context);
void pushFilters(ir::Job &job, PassContext &context);
void reorderJoins(ir::Job &job, PassContext &context);
void pruneColumns(ir::Job &job, PassContext &context);
void shareScans(ir::Job &job, PassContext &context);

} // namespace eltc::passes
