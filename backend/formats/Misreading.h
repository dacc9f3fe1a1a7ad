#pragma once

#include "backend/formats/Format.h"

namespace eltc::formats {

/// What Hive would read otherwise than the author of a file probably meant.
struct Misreading {
  std::string what;
  std::string remedy;
};

/// The first in the first lines of a delimited text file: a value that is not of its column's type, a blank line, or a
/// field in quotes.
std::optional<Misreading> findMisreading(const Layout &layout, const DataFile &file);

} // namespace eltc::formats
