#pragma once

#include "ir/plugin/Pass.h"

namespace eltc {

void addBuiltInPasses(Registry &registry);

struct PipelineOptions {
  bool optimize = true;
  /// Sees the job as each pass leaves it.
  std::function<void(const Pass &, const ir::Job &)> afterEach;
};

/// Runs the registry's passes in their order, up to the first that reports an error.
void runPasses(ir::Job &job, PassContext &context, const PipelineOptions &options);

} // namespace eltc
