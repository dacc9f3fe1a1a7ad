#pragma once

#include "backend/warehouse/Catalog.h"
#include "backend/warehouse/Root.h"

namespace eltc::warehouse {

/// Estimates the sizes of tables. A wrong estimate only slows a job, so it takes no lock, and never fails.
class Census {
public:
  explicit Census(std::string root) : root_(std::move(root)) {}

  /// Exact for a small table. None for one that is not there, or cannot be read.
  std::optional<uint64_t> countRows(const ir::TableName &name);

private:
  uint64_t countRows(const StoredTable &table) const;

  Root root_;
  std::optional<Catalog> catalog_;
};

} // namespace eltc::warehouse
