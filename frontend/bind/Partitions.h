#pragma once

#include "frontend/bind/Context.h"

namespace eltc::bind {

enum class PartitionForm : uint8_t {
  /// Every key has a value.
  Whole,
  /// Every key is named; the first have values, and the rest are dynamic.
  Mixed,
  /// The first keys have values, and the rest may be left out.
  Prefix,
};

/// The values of a `partition (...)` clause, in the table's order.
std::optional<ir::PartitionValues> bindPartition(const Place &place, const RelationSymbol &table,
                                                 const ast::Partition &partition, PartitionForm form);

/// The tests of a `drop partition`.
std::optional<std::vector<ir::DropPartitions::Test>> bindPartitionTests(const Place &place, const RelationSymbol &table,
                                                                        const ast::Partition &partition);

} // namespace eltc::bind
