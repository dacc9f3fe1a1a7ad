#pragma once

#include <variant>

namespace eltc {

/// Calls the one of `cases` that takes what the variant holds.
template <typename Variant, typename... Cases> decltype(auto) match(Variant &variant, Cases... cases) {
  struct Overloads : Cases... {
    using Cases::operator()...;
  };
  return std::visit(Overloads{std::move(cases)...}, variant);
}

} // namespace eltc
