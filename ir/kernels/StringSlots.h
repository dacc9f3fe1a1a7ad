#pragma once

#include "ir/kernels/Vector.h"

namespace eltc {

/// Makes the slot stand for a text that is too long for it, and that lives as long as the vector.
inline void pointSlot(StringSlot &slot, std::string_view text) {
  constexpr size_t prefixLength = 4;
  const char *address = text.data();
  slot.length = static_cast<uint32_t>(text.size());
  std::memcpy(slot.bytes, address, prefixLength);
  std::memcpy(slot.bytes + prefixLength, static_cast<const void *>(&address), sizeof address);
}

} // namespace eltc
