#include "tools/driver/Compilation.h"

#include "backend/hiveql/Dialects.h"
#include "ir/functions/BuiltIns.h"
#include "ir/kernels/TimeZone.h"
#include "passes/Pipeline.h"
#include "passes/lower/Lower.h"

namespace eltc {
namespace {

Session sessionOf(const Project &project, Clock now) {
  return {project.timeZone, now.isWallClock ? TimeZone(project.timeZone).toUtc(now.time) : now.time};
}

} // namespace

void addBuiltIns(Registry &registry) {
  addBuiltInFunctions(registry);
  addBuiltInPasses(registry);
  addHiveDialects(registry);
}

Compilation::Compilation(const std::string &path, const Files &files, const Registry &registry,
                         const CompileOptions &options)
    : options_(options), project_(projectOf(path, files, settingsText_, diagnostics_)),
      builder_(registry, sessionOf(project_, options.now)) {
  if (failed())
    return;
  BindOptions binding = options.binding;
  binding.shared.insert(project_.parameters.begin(), project_.parameters.end());
  job_ = bindJob(path, files, binding, builder_, diagnostics_);
  if (!failed())
    select(job_, options.selection, diagnostics_);
}

const ir::Job &Compilation::transform(const Capabilities &target) {
  PassContext context{builder_, target, diagnostics_};
  if (!failed())
    runPasses(job_, context, {.optimize = options_.optimize});
  return job_;
}

ir::Plan Compilation::plan(const Capabilities &target) {
  transform(target);
  PassContext context{builder_, target, diagnostics_};
  return failed() ? ir::Plan() : lower(job_, context);
}

} // namespace eltc
