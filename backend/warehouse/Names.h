#pragma once

#include "backend/formats/ScalarText.h"
#include "ir/nodes/Command.h"

// What Hive calls its folders and files. Paths are relative to the warehouse, and have no `.` or `..`.

namespace eltc::warehouse {

inline constexpr std::string_view defaultDatabase = "default";
/// Holds all that is not Hive's: the catalog, the lock and the files of a run.
inline constexpr std::string_view ownFolder = ".eltc";

inline std::string databaseOf(const ir::TableName &name) {
  return name.database.empty() ? std::string(defaultDatabase) : name.database;
}

/// Writes control characters, `%` and the `special` ones as `%XX`.
std::string escape(std::string_view text, std::string_view special);
std::string unescape(std::string_view text);

/// The folder of a table within that of its database.
std::string folderOfName(std::string_view name);
/// `hdfs://host/data/x` and `/data/x` are `data/x`, and `s3a://bucket/x` is `bucket/x`. Fails if it leads elsewhere.
std::string folderOfLocation(std::string_view location);

/// Whether a path stays below the folder that it is relative to.
bool isPlainPath(std::string_view path);
/// Whether `path` is below `folder`, and not the folder itself.
bool isBelow(std::string_view path, std::string_view folder);
/// Empty at the top.
std::string_view parentOf(std::string_view path);
std::string_view lastPartOf(std::string_view path);
std::string join(std::string_view folder, std::string_view name);

/// Hive reads no such file or folder.
inline bool isHidden(std::string_view name) { return name.starts_with('.') || name.starts_with('_'); }

/// `000005_0`
std::string bucketFileName(uint32_t bucket);
/// `a_copy_2.txt` for `a.txt`; the name itself for copy 0.
std::string copyName(std::string_view name, size_t copy);

/// Names the partitions of one table as Hive names their folders: `day=2026-01-02/region=a%2Fb`.
class PartitionNames {
public:
  /// The table must outlive it.
  PartitionNames(const ir::Table &table, std::string_view timeZone);

  /// Of values for the first keys. An unpartitioned table has one partition, whose name is empty.
  std::string nameOf(std::span<const Value> values) const;
  std::string nameOf(const ir::PartitionValues &texts) const { return nameOf(parse(texts)); }
  std::vector<Value> valuesOf(std::string_view name) const;

  /// Fails if the text is no value of the key's type.
  Value parse(size_t key, std::string_view text) const;
  std::vector<Value> parse(const ir::PartitionValues &texts) const;

private:
  std::string print(size_t key, const Value &value) const;

  const ir::Table &table_;
  std::vector<formats::ScalarText> spellings_;
};

} // namespace eltc::warehouse
