#pragma once

#include "ir/nodes/Builder.h"

namespace eltc::local {

/// How far DuckDB may go for speed.
enum class Evaluation : uint8_t {
  /// It may compute a value for a row that the job spares, and add up decimals until its own numbers overflow.
  Eager,
  /// It fails only where the job does.
  Cautious,
};

/// The same rows, in a form that keeps DuckDB to this way of evaluating, and to Hive's way with keys.
const ir::Rel *fitToDuckDB(const ir::Rel *rel, Evaluation evaluation, ir::Builder &builder);

} // namespace eltc::local
