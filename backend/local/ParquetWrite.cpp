#include "backend/local/ParquetWrite.h"

#include "backend/local/KernelCall.h"
#include "backend/local/ParquetValues.h"
#include "backend/local/Representation.h"
#include "backend/warehouse/Bucket.h"

#include <fmt/ranges.h>
#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringRef.h>

#include <map>

namespace eltc::local {
namespace {

namespace fs = std::filesystem;

/// Hive's own limit on the partitions of one insert, so that each gets one file.
constexpr int openFiles = 1000;
/// No column of Hive's can have this name.
constexpr std::string_view slotColumn = "Slot.number";

std::string codecOf(const formats::Layout &layout) {
  std::string codec = llvm::StringRef(layout.propertyOrSetting("parquet.compression").value_or("uncompressed")).lower();
  if (!llvm::is_contained({"uncompressed", "snappy", "gzip", "zstd", "lz4_raw"}, codec))
    throw Failure("a local run cannot write `{}` with the Parquet codec `{}`", layout.name, codec)
        .help("set `parquet.compression` to SNAPPY, GZIP, ZSTD, LZ4_RAW or UNCOMPRESSED")
        .onlyLocally();
  return codec;
}

/// The partition and the bucket that a row belongs in.
struct Slot {
  std::vector<Value> partition;
  uint32_t bucket = 0;
  auto operator<=>(const Slot &) const = default;
};

/// Numbers the slots as rows turn up for them. DuckDB sorts rows into folders by that number, since it would name
/// partitions otherwise than Hive.
class Slots {
public:
  Slots(size_t partitionKeys, uint32_t buckets, HashVersion version)
      : partitionKeys_(partitionKeys), buckets_(buckets), version_(version) {}

  /// A kernel, of the dynamic partition columns and then the bucket columns.
  void number(Vectors keys, Vector &result, size_t rows) {
    Slot slot{std::vector<Value>(partitionKeys_)};
    std::scoped_lock lock(mutex_);
    for (size_t row = 0; row < rows; ++row) {
      for (size_t key = 0; key < partitionKeys_; ++key)
        slot.partition[key] = keys[key]->get<Value>(row);
      slot.bucket = buckets_ > 0 ? warehouse::bucketOf(keys.subspan(partitionKeys_), row, buckets_, version_) : 0;
      result.set(row, numbers_.try_emplace(slot, numbers_.size()).first->second);
    }
  }

  const std::map<Slot, int64_t> &numbers() const { return numbers_; }

private:
  size_t partitionKeys_;
  uint32_t buckets_;
  HashVersion version_;
  std::mutex mutex_;
  std::map<Slot, int64_t> numbers_;
};

std::string slotOfRow(Database &database, const ParquetRows &rows, const std::shared_ptr<Slots> &slots) {
  std::vector<Operand> keys;
  for (size_t column = rows.types.size() - rows.dynamicKeys; column < rows.types.size(); ++column)
    keys.push_back({columnName(column), rows.types[column]});
  if (rows.buckets)
    for (size_t column : rows.buckets->columns)
      keys.push_back({columnName(column), rows.types[column]});
  return callKernel(database, std::bind_front(&Slots::number, slots), keys, TypeKind::BigInt, Volatility::Volatile);
}

} // namespace

uint64_t writeParquet(Database &database, const ParquetRows &rows, warehouse::StagedInsert &insert,
                      const fs::path &folder) {
  const formats::Layout &layout = insert.layout();
  std::vector<std::string> items;
  for (size_t column = 0; column < rows.types.size() - rows.dynamicKeys; ++column)
    items.push_back(fmt::format("{} AS {}",
                                encodeForParquet(database, "given." + columnName(column), layout.columns[column]),
                                sqlIdentifier(layout.columns[column].name)));
  auto copyTo = [&](const fs::path &path, std::string_view options) {
    return database.execute(fmt::format(
        "COPY (SELECT {} FROM ({}) AS given) TO {} (FORMAT parquet, COMPRESSION {}, KV_METADATA {{'{}': 'true'}}{})",
        fmt::join(items, ", "), rows.sql, sqlString(path.string()), codecOf(layout), formats::prolepticKey, options));
  };

  if (rows.dynamicKeys == 0 && !rows.buckets) {
    uint64_t count = copyTo(folder / "rows", "");
    if (count > 0)
      fs::rename(folder / "rows", insert.addFile({}));
    return count;
  }

  auto slots = std::make_shared<Slots>(rows.dynamicKeys, rows.buckets ? rows.buckets->count : 0,
                                       warehouse::hashVersionOf(layout));
  items.push_back(fmt::format("{} AS {}", slotOfRow(database, rows, slots), sqlIdentifier(slotColumn)));
  database.execute(fmt::format("SET partitioned_write_max_open_files = {}", openFiles));
  // Threads would shuffle the rows of a partition.
  bool wasParallel = database.isParallel();
  database.setParallel(wasParallel && !rows.isOrdered);
  uint64_t count = copyTo(folder, fmt::format(", PARTITION_BY ({})", sqlIdentifier(slotColumn)));
  database.setParallel(wasParallel);
  for (const auto &[slot, number] : slots->numbers())
    for (const fs::path &file : fs::directory_iterator(folder / fmt::format("{}={}", slotColumn, number)))
      fs::rename(file, insert.addFile(slot.partition, slot.bucket));
  return count;
}

} // namespace eltc::local
