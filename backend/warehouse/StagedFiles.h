#pragma once

#include "backend/warehouse/Store.h"

#include <mutex>

namespace eltc::warehouse {

/// Sorts the rows of an insert into files: a staged folder for each partition, and in it a file for each bucket.
class StagedFiles : public StagedInsert {
public:
  const formats::Layout &layout() const override { return layout_; }
  const std::string &name() const override { return layout_.name; }
  void write(formats::ConstBatch columns, size_t rows) override;
  std::string addFile(std::span<const Value> dynamicValues, uint32_t bucket) override;

  /// The three stages of publishing. Only the second changes the warehouse, and the third can hardly fail.
  virtual void finish();
  virtual void publish(Transaction &transaction) = 0;
  virtual void afterCommit() {}

protected:
  /// The table says how rows are stored and divided.
  StagedFiles(Store &store, ir::Table table, const ir::PartitionValues &staticValues);

  const ir::Table &table() const { return table_; }
  /// The staged folder of each partition that has one, by its name.
  const std::map<std::string, std::string> &folders() const { return folders_; }

  Store &store_;

private:
  /// The rows of one bucket of one partition.
  struct Slot {
    std::string folder;
    uint32_t bucket = 0;
    /// Those that no thread is using. A thread that finds none starts another file.
    std::vector<std::unique_ptr<formats::Writer>> writers;
    /// For want of a writer: its rows' values, one row after another.
    std::vector<Value> held;
  };
  /// The values of the dynamic partition columns, and the bucket.
  using SlotKey = std::pair<std::vector<Value>, uint32_t>;

  std::map<SlotKey, std::vector<uint32_t>> sortRows(formats::ConstBatch columns, size_t rows) const;
  const std::string &folderOf(std::span<const Value> dynamicValues);
  Slot &slotOf(const SlotKey &key);
  std::string newFile(const std::string &folder, uint32_t bucket);
  std::unique_ptr<formats::Writer> takeWriter(Slot &slot);
  void holdRows(Slot &slot, formats::ConstBatch columns, std::span<const uint32_t> rows);
  void writeHeldRows();

  StagingFolder staging_;
  ir::Table table_;
  formats::Layout layout_;
  PartitionNames names_;
  std::vector<Value> staticValues_;
  std::unique_ptr<formats::Format> format_;

  std::mutex mutex_;
  std::map<std::string, std::string> folders_;
  std::map<std::pair<std::string, uint32_t>, Slot> slots_;
  /// Several values may name one partition.
  std::map<SlotKey, Slot *> slotsByValue_;
  size_t writerCount_ = 0;
  size_t heldBytes_ = 0;
};

} // namespace eltc::warehouse
