#pragma once

#include "backend/formats/Format.h"

namespace eltc::warehouse {

/// The bucket that Hive 3 and 4 put a row in, given a vector for each of the `clustered by` columns.
uint32_t bucketOf(formats::ConstBatch keys, size_t row, uint32_t bucketCount);

} // namespace eltc::warehouse
