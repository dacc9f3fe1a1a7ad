#pragma once

#include "backend/local/FileScan.h"
#include "backend/local/ParquetValues.h"

#include <map>
#include <set>

namespace eltc::local {

/// Has DuckDB read Parquet's pages, and adds what Hive makes of the values in them.
class ParquetScanner {
public:
  ParquetScanner(Database &database, const Session &session) : database_(database), session_(session) {}

  /// As `scanFiles`. Columns and fields are found by name, and are NULL in a file that lacks them.
  std::string scan(const FileScan &scan);
  /// Reads through each file that was scanned since `forgetFiles`, and fails for the first that is damaged.
  void blameDamagedFile();
  void forgetFiles() { scanned_.clear(); }

private:
  /// Files that one expression for each column can read: those of one schema and one clock.
  using Family = std::pair<std::string, formats::ParquetClock>;
  using Files = std::vector<const FileScan::File *>;

  std::string scanFamily(const FileScan &scan, const Family &family, const Files &files);
  const std::vector<StoredField> &columnsOf(const std::string &schema, const FileScan::File &sample);

  Database &database_;
  const Session &session_;
  std::set<std::string> scanned_;
  std::map<std::string, std::vector<StoredField>> columnsBySchema_;
};

} // namespace eltc::local
