#pragma once

#include "backend/local/Engine.h"
#include "backend/local/Scratch.h"

namespace eltc::local {

struct StagedRows {
  /// Null if there was nothing to do.
  std::unique_ptr<warehouse::StagedInsert> insert;
  uint64_t count = 0;
};

/// Writes the rows of `rel`, which stands for the insert's own, to files that are ready to be published.
StagedRows stageInsert(const ir::Insert &insert, const ir::Rel *rel, Engine &engine, warehouse::Warehouse &warehouse,
                       Scratch &scratch);

} // namespace eltc::local
