#include "ir/plugin/Dialect.h"
#include "ir/plugin/Pass.h"
#include "ir/support/Failure.h"
#include "ir/text/Parser.h"
#include "ir/text/Printer.h"
#include "ir/text/Verifier.h"
#include "tools/eltc/Commands.h"
#include "tools/eltc/FlagValues.h"
#include "tools/eltc/OutputFile.h"

#include <llvm/ADT/STLExtras.h>

namespace eltc::cli {
namespace {

std::vector<const Pass *> passesOf(const std::vector<std::string> &chosen, const Registry &registry) {
  std::vector<std::string_view> names;
  for (const auto &pass : registry.passes())
    if (!llvm::is_contained(names, pass->name))
      names.push_back(pass->name);
  std::vector<const Pass *> passes(chosen.size());
  std::ranges::transform(chosen, passes.begin(),
                         [&](const std::string &name) { return registry.pass(names[indexOf("--pass", name, names)]); });
  return passes;
}

std::optional<ir::Job> readIr(const std::string &path, const Files &files, PassContext &context) {
  try {
    const SourceFile *source = context.builder.own(SourceFile(path, files.read(path == "-" ? "/dev/stdin" : path)));
    return ir::parseIr(*source, context.builder, context.diagnostics);
  } catch (const Failure &unreadable) {
    context.diagnostics.error("unreadable-file", {}, "{}", unreadable.what());
    return std::nullopt;
  }
}

} // namespace

ExitStatus opt(const Arguments &arguments, Registry &registry, Console &console) {
  std::vector<const Pass *> passes = passesOf(arguments.passes, registry);
  DiskFiles files;
  Diagnostics diagnostics;
  ir::Builder builder(registry, {.now = arguments.compile.now.time});
  PassContext context{builder, dialectOf(arguments.target, registry).capabilities, diagnostics, {.mergesSteps = true}};
  std::optional<ir::Job> job = readIr(arguments.paths.front(), files, context);
  for (const Pass *pass : passes) {
    if (!diagnostics.hasErrors())
      pass->run(*job, context);
    if (!diagnostics.hasErrors())
      requireSound(ir::verify(*job), pass->name);
  }
  console.report(diagnostics);
  if (diagnostics.hasErrors())
    return failure;
  writeOutput(arguments.output, ir::print(*job), files, console);
  return success;
}

} // namespace eltc::cli
