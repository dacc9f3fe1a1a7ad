#pragma once

#include <string_view>

namespace eltc {

/// What a back end can be asked to do. Legalization rewrites the rest, or refuses it.
struct Capabilities {
  /// For messages: "Hive 3", "a local run".
  std::string_view title;
};

} // namespace eltc
