#include "backend/warehouse/Bucket.h"

namespace eltc::warehouse {

HashVersion hashVersionOf(const formats::Layout &layout) {
  return layout.property("bucketing_version") == "1" ? HashVersion::Java : HashVersion::Murmur;
}

uint32_t bucketOf(formats::ConstBatch keys, size_t row, uint32_t bucketCount, HashVersion version) {
  int32_t hash = 0;
  for (const Vector *key : keys)
    hash = hashKey(hash, key->get<Value>(row), key->type(), version);
  return bucketOfHash(hash, static_cast<int>(bucketCount));
}

} // namespace eltc::warehouse
