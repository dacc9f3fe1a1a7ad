#pragma once

#include "backend/formats/Layout.h"

#include <set>

namespace eltc::warehouse {

inline constexpr std::string_view catalogPath = ".eltc/catalog";

/// A table as it was created, and since altered.
struct StoredTable {
  /// Its columns, buckets, storage and properties. Locally the rest of a declaration means nothing.
  ir::Table definition;
  std::string folder;
  /// By name, the folder of each, which is empty where the name says it all.
  std::map<std::string, std::string> partitions;

  /// `partitions`, or for an unpartitioned table the one empty name.
  std::vector<std::string> partitionNames() const;
  bool has(const std::string &partition) const { return partition.empty() || partitions.contains(partition); }
  /// Where a partition is, or would be.
  std::string folderOf(const std::string &partition) const;
};

struct StoredDatabase {
  std::string folder;
  std::map<std::string, StoredTable> tables;
  /// Only the names: a job declares each view that it reads.
  std::set<std::string> views;
};

/// What Hive keeps in its metastore.
struct Catalog {
  static constexpr int formatVersion = 1;

  std::map<std::string, StoredDatabase> databases{{"default", {}}};

  /// Null if there is none.
  StoredTable *find(const ir::TableName &name);

  /// `path` is for messages.
  static Catalog parse(std::string_view text, const std::string &path);
  /// Fails if a catalog that starts like this is of a newer format.
  static void requireVersion(std::string_view start, const std::string &path);
  std::string print() const;
};

} // namespace eltc::warehouse
