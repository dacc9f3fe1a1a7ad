#pragma once

#include "ir/nodes/Job.h"

namespace eltc::passes {

/// The Ref that a relation reads, if one SELECT without a FROM of its own can say the rest; or else null.
const ir::Rel *soleRef(const ir::Rel *rel);

/// The outputs, by their positions, that one multi-insert can write from this Shared: two or more, or none.
std::vector<size_t> multiInsertFrom(uint32_t shared, const std::vector<ir::Output> &outputs);

/// Whether writing one table can change the other.
bool mayShareFiles(const ir::Table &first, const ir::Table &second);

} // namespace eltc::passes
