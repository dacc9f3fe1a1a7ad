#pragma once

#include "ir/types/Type.h"
#include "ir/types/Value.h"

namespace eltc {

/// The order that Hive's operators see. Unlike that of a Value, it takes -0.0 for 0.0, decimals of any two scales, and
/// the entries of a map in any order.
std::weak_ordering compareValues(const Value &left, const Value &right, Type type);

} // namespace eltc
