#pragma once

#include <cstdint>

namespace eltc {

/// The sequence that Java's `Random` specifies for a seed.
class JavaRandom {
public:
  explicit JavaRandom(int64_t seed) : state_(static_cast<uint64_t>(seed) ^ multiplier) {}

  /// From 0, and below 1.
  double nextDouble() {
    uint64_t high = nextBits(26);
    return static_cast<double>(high << 27 | nextBits(27)) * 0x1p-53;
  }

private:
  static constexpr uint64_t multiplier = 0x5DEECE66D;
  static constexpr int stateBits = 48;

  uint64_t nextBits(int count) {
    state_ = (state_ * multiplier + 11) % (uint64_t{1} << stateBits);
    return state_ >> (stateBits - count);
  }

  uint64_t state_;
};

} // namespace eltc
