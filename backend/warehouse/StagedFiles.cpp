#include "backend/warehouse/StagedFiles.h"

#include "backend/warehouse/Bucket.h"

#include <numeric>

namespace eltc::warehouse {
namespace {

/// An ORC writer takes megabytes, so only the first slots keep one. The others hold their rows, and are written one
/// after another, at the end or when they have grown too large.
constexpr size_t mostOrcWriters = 128;
constexpr size_t mostTextWriters = 2048;
constexpr size_t mostHeldBytes = size_t{256} << 20;

size_t footprint(const Value &value, Type type) {
  if (value.isNull() || (type.isScalar() && !type.isText() && !type.is(TypeKind::Binary)))
    return sizeof value;
  if (type.isScalar())
    return sizeof value + value.string().size();
  // Nested values are too rare here to be worth measuring.
  return (1 + 4 * value.items().size()) * sizeof value;
}

} // namespace

StagedFiles::StagedFiles(Store &store, ir::Table table, const ir::PartitionValues &staticValues)
    : store_(store), staging_(store), table_(std::move(table)), layout_(store.layoutOf(table_)),
      names_(store.partitionNames(table_)), staticValues_(names_.parse(staticValues)) {
  if (layout_.storage.format != ir::FileFormat::Parquet)
    format_ = formats::openFormat(layout_);
  // A static partition is made, or emptied, even by no rows.
  if (staticValues_.size() == table_.partitionColumnCount)
    folderOf({});
}

void StagedFiles::write(formats::ConstBatch columns, size_t rows) {
  formats::ConstBatch stored = columns.first(layout_.columns.size());
  for (const auto &[key, itsRows] : sortRows(columns, rows)) {
    std::unique_lock lock(mutex_);
    Slot &slot = slotOf(key);
    if (std::unique_ptr<formats::Writer> writer = takeWriter(slot)) {
      lock.unlock();
      writer->write(stored, itsRows);
      lock.lock();
      slot.writers.push_back(std::move(writer));
    } else {
      holdRows(slot, stored, itsRows);
    }
  }
}

std::map<StagedFiles::SlotKey, std::vector<uint32_t>> StagedFiles::sortRows(formats::ConstBatch columns,
                                                                            size_t rows) const {
  formats::ConstBatch dynamicKeys = columns.subspan(layout_.columns.size());
  std::vector<const Vector *> bucketKeys;
  if (table_.buckets)
    for (size_t column : table_.buckets->columns)
      bucketKeys.push_back(columns[column]);
  HashVersion version = hashVersionOf(layout_);

  std::map<SlotKey, std::vector<uint32_t>> sorted;
  SlotKey key{std::vector<Value>(dynamicKeys.size()), 0};
  auto latest = sorted.end();
  for (uint32_t row = 0; row < rows; ++row) {
    for (size_t index = 0; index < dynamicKeys.size(); ++index)
      key.first[index] = dynamicKeys[index]->get<Value>(row);
    key.second = table_.buckets ? bucketOf(bucketKeys, row, table_.buckets->count, version) : 0;
    if (latest == sorted.end() || latest->first != key)
      latest = sorted.try_emplace(key).first;
    latest->second.push_back(row);
  }
  return sorted;
}

std::string StagedFiles::addFile(std::span<const Value> dynamicValues, uint32_t bucket) {
  std::scoped_lock lock(mutex_);
  return newFile(folderOf(dynamicValues), bucket);
}

void StagedFiles::finish() {
  for (auto &[key, slot] : slots_)
    for (; !slot.writers.empty(); slot.writers.pop_back())
      slot.writers.back()->finish();
  writeHeldRows();
}

const std::string &StagedFiles::folderOf(std::span<const Value> dynamicValues) {
  std::vector<Value> values = staticValues_;
  values.insert(values.end(), dynamicValues.begin(), dynamicValues.end());
  auto [entry, isNew] =
      folders_.try_emplace(names_.nameOf(values), join(staging_.path(), std::to_string(folders_.size())));
  if (isNew)
    fs::create_directory(store_.root().forReading(entry->second));
  return entry->second;
}

StagedFiles::Slot &StagedFiles::slotOf(const SlotKey &key) {
  const auto &[dynamicValues, bucket] = key;
  Slot *&slot = slotsByValue_[key];
  if (slot == nullptr) {
    const std::string &folder = folderOf(dynamicValues);
    slot = &slots_.try_emplace({folder, bucket}, Slot{folder, bucket}).first->second;
  }
  return *slot;
}

std::string StagedFiles::newFile(const std::string &folder, uint32_t bucket) {
  std::string path = store_.root().forReading(store_.root().freePathIn(folder, bucketFileName(bucket)));
  formats::appendToFile(path, "");
  return path;
}

std::unique_ptr<formats::Writer> StagedFiles::takeWriter(Slot &slot) {
  if (!slot.writers.empty()) {
    std::unique_ptr<formats::Writer> writer = std::move(slot.writers.back());
    slot.writers.pop_back();
    return writer;
  }
  if (writerCount_ == (layout_.storage.format == ir::FileFormat::Text ? mostTextWriters : mostOrcWriters))
    return nullptr;
  ++writerCount_;
  return format_->write(newFile(slot.folder, slot.bucket));
}

void StagedFiles::holdRows(Slot &slot, formats::ConstBatch columns, std::span<const uint32_t> rows) {
  for (uint32_t row : rows)
    for (const Vector *column : columns)
      heldBytes_ += footprint(slot.held.emplace_back(column->get<Value>(row)), column->type());
  if (heldBytes_ > mostHeldBytes)
    writeHeldRows();
}

void StagedFiles::writeHeldRows() {
  size_t width = layout_.columns.size();
  for (auto &[key, slot] : slots_) {
    std::vector<Value> held = std::exchange(slot.held, {});
    if (held.empty())
      continue;
    std::unique_ptr<formats::Writer> writer = format_->write(newFile(slot.folder, slot.bucket));
    for (size_t first = 0; first < held.size() / width; first += batchSize) {
      std::vector<uint32_t> rows(std::min(batchSize, held.size() / width - first));
      std::iota(rows.begin(), rows.end(), 0);
      std::deque<OwnedVector> vectors;
      std::vector<const Vector *> columns;
      for (size_t column = 0; column < width; ++column) {
        Vector &vector = vectors.emplace_back(layout_.columns[column].type, rows.size());
        for (uint32_t row : rows)
          vector.set(row, held[(first + row) * width + column]);
        columns.push_back(&vector);
      }
      writer->write(columns, rows);
    }
    writer->finish();
  }
  heldBytes_ = 0;
}

} // namespace eltc::warehouse
