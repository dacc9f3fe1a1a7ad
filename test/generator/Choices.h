#pragma once

#include <cstdint>
#include <initializer_list>
#include <optional>
#include <random>
#include <vector>

namespace eltc::generator {

using Tape = std::vector<uint32_t>;

/// The generator's only source of chance. It keeps what it drew, so that a case shrinks by editing that and playing it
/// again. Any tape makes a valid job, and 0 is always the simplest choice.
class Choices {
public:
  explicit Choices(uint64_t seed) : random_(seed) {}
  explicit Choices(Tape tape) : given_(std::move(tape)) {}

  const Tape &tape() const { return drawn_; }

  size_t below(size_t count) {
    uint64_t raw = random_ ? (*random_)() : drawn_.size() < given_.size() ? given_[drawn_.size()] : 0;
    return drawn_.emplace_back(raw % count);
  }

  bool percent(size_t chance) { return below(100) >= 100 - chance; }

  template <typename T> T among(const std::vector<T> &options) { return options[below(options.size())]; }
  const char *among(std::initializer_list<const char *> options) { return options.begin()[below(options.size())]; }

private:
  std::optional<std::mt19937_64> random_;
  Tape given_;
  Tape drawn_;
};

} // namespace eltc::generator
