#include "passes/Pipeline.h"

#include "ir/plugin/Registry.h"

namespace eltc {

void addBuiltInPasses(Registry &) {}

void runPasses(ir::Job &job, PassContext &context, const PipelineOptions &options) {
  for (Phase phase : {Phase::Legalize, Phase::Optimize, Phase::Adapt}) {
    if (phase == Phase::Optimize && !options.optimize)
      continue;
    for (const auto &pass : context.builder.registry().passes()) {
      if (pass->phase != phase)
        continue;
      pass->run(job, context);
      if (context.diagnostics.hasErrors())
        return;
      if (options.afterEach)
        options.afterEach(*pass, job);
    }
  }
}

} // namespace eltc
