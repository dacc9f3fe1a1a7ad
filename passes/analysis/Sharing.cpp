#include "passes/analysis/Sharing.h"

namespace eltc::passes {

using namespace ir;

namespace {

bool reads(const Rel *rel, uint32_t shared) { return rel->as<Ref>() != nullptr && rel->as<Ref>()->shared == shared; }

} // namespace

std::vector<const Rel *> readersOf(uint32_t shared, const Map &map) {
  std::vector<const Rel *> readers;
  auto collect = [&](const Rel *node) {
    if (reads(node, shared))
      readers.push_back(node);
  };
  for (const Shared &other : map.shared)
    walk(other.rel, collect);
  for (const Output &output : map.outputs)
    walk(output.query.rel, collect);
  return readers;
}

void replaceReaders(Builder &builder, uint32_t shared, Map &map, RelRewrite replace) {
  auto change = [&](const Rel *node) { return reads(node, shared) ? replace(node) : node; };
  for (Shared &other : map.shared)
    other.rel = rewrite(builder, other.rel, change);
  for (Output &output : map.outputs)
    output.query.rel = rewrite(builder, output.query.rel, change);
}

const Rel *readInstead(Builder &builder, const Rel *ref, const Shared &shared, const Rel *rows) {
  llvm::DenseMap<ColumnId, ColumnId> standIns;
  for (auto [column, standIn] : llvm::zip(shared.rel->columns, rows->columns))
    standIns[column] = standIn;
  Project renaming;
  for (auto [column, source] : llvm::zip(ref->columns, ref->as<Ref>()->sources))
    renaming.items.push_back({column, builder.read(standIns.at(source))});
  return builder.rel(std::move(renaming), {rows}, ref->span);
}

} // namespace eltc::passes
