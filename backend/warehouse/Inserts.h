#pragma once

#include "backend/warehouse/StagedFiles.h"

namespace eltc::warehouse {

/// Null if `if not exists` meets the partition.
std::unique_ptr<StagedFiles> stageInsert(const ir::Insert &insert, Store &store);

/// Fails if the folder or the format rules an export out.
void requireExportable(const ir::IntoDirectory &target, const Root &root);

} // namespace eltc::warehouse
