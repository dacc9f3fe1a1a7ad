#include "tools/driver/Selection.h"

#include "ir/nodes/Walk.h"
#include "ir/support/Match.h"

#include <fmt/ranges.h>
#include <llvm/ADT/STLExtras.h>

#include <map>

namespace eltc {
namespace {

using Tables = std::vector<const ir::Table *>;

bool preparesSession(const ir::StepInfo &step) {
  return step.kind == "set" || step.kind == "add" || step.kind == "function";
}

void checkName(const ir::Job &job, std::string_view flag, const std::string &name, Diagnostics &diagnostics) {
  std::vector<std::string_view> names;
  for (const ir::Step &step : job.steps)
    if (step.info.kind == "map" && !step.info.name.empty())
      names.emplace_back(step.info.name);
  if (llvm::is_contained(names, name))
    return;
  Diagnostic &error =
      diagnostics.error("unknown-map", {}, "`{} {}`: the job has no map of this name", flag, name).suggest(name, names);
  if (names.empty())
    error.help("name a map so: `map {} {{ ... }}`", name);
  else if (error.helps.empty())
    error.help("its maps are {}", fmt::join(names, ", "));
}

/// The tables that a step creates, and those that it expects to find.
struct TableUses {
  explicit TableUses(const ir::Step &step) {
    ir::forEachRoot(step, [&](const ir::Rel *root) {
      ir::walk(root, [&](const ir::Rel *rel) {
        if (const auto *scan = rel->as<ir::Scan>())
          needed.push_back(scan->table);
      });
    });
    match(
        step.body,
        [&](const ir::Map &map) {
          for (const ir::Output &output : map.outputs)
            add(output.target);
        },
        [&](const std::vector<ir::Command> &commands) {
          for (const ir::Command &command : commands)
            add(command);
        });
  }

  template <typename Variant> void add(const Variant &effect) {
    match(
        effect, [&](const ir::IntoNewTable &into) { made.push_back(into.table); },
        [&](const ir::CreateTable &create) { made.push_back(create.table); },
        [&](const ir::DropTable &drop) {
          // Without the temporary table, even `if exists` would drop a lasting one of the same name.
          needed.push_back(drop.table);
        },
        [&](const auto &other) {
          if constexpr (requires { other.table; })
            needed.push_back(other.table);
        });
  }

  Tables made;
  Tables needed;
};

} // namespace

void select(ir::Job &job, const Selection &selection, Diagnostics &diagnostics) {
  if (selection.only.empty() && selection.from.empty())
    return;
  for (const std::string &name : selection.only)
    checkName(job, "--only", name, diagnostics);
  if (!selection.from.empty())
    checkName(job, "--from", selection.from, diagnostics);

  std::vector<ir::Step> kept;
  std::map<std::string, ir::StepInfo> skippedMakers;
  bool hasStarted = false;
  for (ir::Step &step : job.steps) {
    bool isNamedMap = step.info.kind == "map" && !step.info.name.empty();
    hasStarted = hasStarted || (isNamedMap && step.info.name == selection.from);
    TableUses uses(step);
    if (!hasStarted && !preparesSession(step.info) &&
        !(isNamedMap && llvm::is_contained(selection.only, step.info.name))) {
      for (const ir::Table *table : uses.made)
        if (table->temporary)
          skippedMakers[table->name.str()] = step.info;
      continue;
    }
    for (const ir::Table *table : uses.needed) {
      auto maker = skippedMakers.extract(table->name.str());
      if (!maker)
        continue;
      Diagnostic &error = diagnostics
                              .error("skipped-temporary-table", step.info.span,
                                     "this step needs the temporary table `{}`, which would not be made", maker.key())
                              .note(maker.mapped().span, "the step that makes it is skipped");
      if (maker.mapped().kind == "map" && !maker.mapped().name.empty())
        error.help("run that map too, with `{} {}`", hasStarted ? "--from" : "--only", maker.mapped().name);
    }
    for (const ir::Table *table : uses.made)
      skippedMakers.erase(table->name.str());
    kept.push_back(std::move(step));
  }
  job.steps = std::move(kept);
}

} // namespace eltc
