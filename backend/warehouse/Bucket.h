#pragma once

#include "backend/formats/Format.h"
#include "ir/kernels/Hash.h"

namespace eltc::warehouse {

/// Murmur3, unless the table says that Hive 2 made it.
HashVersion hashVersionOf(const formats::Layout &layout);

/// The bucket that Hive puts a row in, given a vector for each of the `clustered by` columns.
uint32_t bucketOf(formats::ConstBatch keys, size_t row, uint32_t bucketCount, HashVersion version);

} // namespace eltc::warehouse
