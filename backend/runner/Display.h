#pragma once

#include <string>
#include <string_view>

namespace eltc::runner {

/// Text that is safe on a terminal, and the number of columns that it takes there.
struct Displayed {
  std::string text;
  size_t width = 0;
};

/// Spells out what a terminal would hide or obey: `\n`, `\u{202e}`, and `\xff` for a byte that is not UTF-8.
Displayed display(std::string_view text);

/// `1 row`, `2 rows`.
std::string counted(size_t count, std::string_view noun);

} // namespace eltc::runner
