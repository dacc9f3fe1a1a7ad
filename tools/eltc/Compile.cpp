#include "ir/plugin/Dialect.h"
#include "tools/eltc/Commands.h"
#include "tools/eltc/FlagValues.h"
#include "tools/eltc/OutputFile.h"

namespace eltc::cli {
namespace {

std::string emit(Compilation &compilation, const Dialect &dialect) {
  ir::Plan plan = compilation.plan(dialect.capabilities);
  return compilation.failed() ? "" : dialect.script(plan, compilation.builder(), compilation.diagnostics());
}

} // namespace

ExitStatus compile(const Arguments &arguments, Registry &registry, Console &console) {
  const Dialect &dialect = dialectOf(arguments.target, registry);
  DiskFiles files;
  Compilation compilation(arguments.paths.front(), files, registry, arguments.compile);
  std::string text = emit(compilation, dialect);
  console.report(compilation.diagnostics());
  if (compilation.failed())
    return failure;
  writeOutput(arguments.output, text, files, console);
  return success;
}

} // namespace eltc::cli
