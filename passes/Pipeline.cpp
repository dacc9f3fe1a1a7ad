#include "passes/Pipeline.h"

#include "ir/plugin/Registry.h"
#include "passes/adapt/Adapt.h"
#include "passes/legalize/Legalize.h"

namespace eltc {

void addBuiltInPasses(Registry &registry) {
  using namespace passes;
  using enum Phase;
  registry.addPass({"remove-subqueries", Legalize, removeSubqueries});
  // After the subqueries, which share rows too.
  registry.addPass({"unshare", Legalize, unshare});

  registry.addPass({"group-set-operations", Adapt, groupSetOperations});
  registry.addPass({"restate-filtering-joins", Adapt, restateFilteringJoins});
  registry.addPass({"separate-grand-totals", Adapt, separateGrandTotals});
  // Last, since the others add readers of columns.
  registry.addPass({"pin-random-values", Adapt, pinRandomValues});
}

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
