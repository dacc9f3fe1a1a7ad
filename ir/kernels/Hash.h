#pragma once

#include "ir/types/Type.h"
#include "ir/types/Value.h"

namespace eltc {

/// A table's `bucketing_version`: Java's hash codes before Hive 3, as in `hash`, and since then Murmur3.
enum class HashVersion : uint8_t { Java = 1, Murmur = 2 };

/// Hive's hash of the key columns so far, `previous` (0 at first), and of one more.
int32_t hashKey(int32_t previous, const Value &value, Type type, HashVersion version);

inline int bucketOfHash(int32_t hash, int buckets) { return (hash & INT32_MAX) % buckets; }

} // namespace eltc
