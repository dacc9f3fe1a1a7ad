#pragma once

#include <memory_resource>
#include <type_traits>
#include <utility>
#include <vector>

namespace eltc {

/// Owns the nodes of one compilation, which point at each other freely and end together.
class Arena {
public:
  Arena() = default;
  Arena(const Arena &) = delete;
  Arena &operator=(const Arena &) = delete;

  ~Arena() {
    for (auto [object, destroy] : owned_)
      destroy(object);
  }

  template <typename T> T *make(T value) {
    T *object = new (memory_.allocate(sizeof(T), alignof(T))) T(std::move(value));
    if constexpr (!std::is_trivially_destructible_v<T>)
      owned_.emplace_back(object, [](void *erased) { static_cast<T *>(erased)->~T(); });
    return object;
  }

private:
  std::pmr::monotonic_buffer_resource memory_;
  std::vector<std::pair<void *, void (*)(void *)>> owned_;
};

} // namespace eltc
