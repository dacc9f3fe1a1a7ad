#pragma once

#include "backend/local/Database.h"

namespace eltc::local {

/// Files of one layout, and the columns to take from them.
struct FileScan {
  struct File {
    formats::DataFile data;
    /// Of the partition columns.
    std::vector<Value> partition;
  };

  struct Column {
    Type type;
    bool isPartition = false;
    /// Among the partition columns, or else the layout's.
    size_t position = 0;
  };

  formats::Layout layout;
  std::vector<File> files;
  std::vector<Column> columns;
  std::vector<formats::Hint> hints;
  /// An estimate, by which DuckDB orders joins.
  uint64_t rows = 0;

  uint64_t bytes() const;
};

/// The SQL, fit to follow FROM, that reads the files on as many threads as the database has. Its columns are named by
/// position, and it has one of no meaning if the scan has none.
std::string scanFiles(Database &database, FileScan scan);

} // namespace eltc::local
