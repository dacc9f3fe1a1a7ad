#pragma once

#include "backend/local/Database.h"
#include "backend/warehouse/Warehouse.h"

#include <filesystem>

namespace eltc::local {

/// The rows of an insert: its data columns, then its dynamic partition columns.
struct ParquetRows {
  /// A SELECT whose columns are named by position.
  std::string sql;
  std::vector<Type> types;
  bool isOrdered = false;
  size_t dynamicKeys = 0;
  std::optional<ir::Buckets> buckets;
};

/// Adds their files to the insert, and returns how many rows they hold. `folder` is empty, and on the same disk.
uint64_t writeParquet(Database &database, const ParquetRows &rows, warehouse::StagedInsert &insert,
                      const std::filesystem::path &folder);

} // namespace eltc::local
