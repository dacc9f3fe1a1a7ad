#include "passes/adapt/Rewriter.h"

#include "passes/analysis/Properties.h"

#include <llvm/ADT/STLExtras.h>

namespace eltc::passes {

using namespace ir;

void Rewriter::run(Job &job, Builder &builder, Change change) {
  for (Step &step : job.steps) {
    auto *map = std::get_if<Map>(&step.body);
    Rewriter rewriter(builder, map);
    auto changeAll = [&](const Rel *root) {
      return rewrite(builder, root, [&](const Rel *rel) { return change(rel, rewriter); });
    };
    if (map == nullptr) {
      rewriteRoots(step, changeAll);
      continue;
    }
    // A new definition goes before the one whose rewrite made it.
    for (const Shared &shared : std::exchange(map->shared, {})) {
      const Rel *changed = changeAll(shared.rel);
      map->shared.push_back({shared.number, changed});
    }
    for (Output &output : map->outputs)
      output.query.rel = changeAll(output.query.rel);
  }
}

Rewriter::Twins Rewriter::twins(const Rel *rel) {
  const Rel *other = copy(builder_, rel);
  if (map_ == nullptr || isRepeatable(rel))
    return {rel, other};
  uint32_t number = map_->shared.emplace_back(builder_.nextSharedNumber(), other).number;
  Columns fresh;
  for (ColumnId column : rel->columns)
    fresh.push_back(builder_.columnLike(column));
  return {builder_.rel(Ref{number, rel->columns, other->columns}, {}, rel->span),
          builder_.rel(Ref{number, std::move(fresh), other->columns}, {}, rel->span)};
}

const Rel *Rewriter::keep(const Rel *input, const Columns &columns) {
  return builder_.rel(Project{builder_.passThrough(columns)}, {input}, input->span);
}

Substitution renaming(Builder &builder, const Columns &from, const Columns &to) {
  Substitution renamed;
  for (auto [before, after] : llvm::zip(from, to))
    renamed[before] = builder.read(after);
  return renamed;
}

} // namespace eltc::passes
