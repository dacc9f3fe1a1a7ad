#pragma once

#include "ir/nodes/Table.h"

namespace eltc::warehouse {

enum class Use : uint8_t {
  /// By name, so the table may have more columns, in any order.
  Read,
  /// By position, as in Hive.
  Write,
  /// The declaration may have more columns at the end.
  Alter,
  /// Only its partition columns matter.
  Partitions,
};

/// Fails if a table differs from its declaration in a way that would misplace the data of this use.
void requireMatch(const ir::Table &declared, const ir::Table &existing, Use use);

} // namespace eltc::warehouse
