#pragma once

#include "backend/local/FileScan.h"
#include "backend/warehouse/Warehouse.h"

#include <filesystem>

// DuckDB reads and writes Parquet's pages. What Hive makes of the values in them is added here.

namespace eltc::local {

/// As `scanFiles`. Columns and fields are found by name, and are NULL in a file that lacks them.
std::string scanParquet(Database &database, const FileScan &scan, const Session &session);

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
