#pragma once

#include "backend/formats/Format.h"
#include "backend/formats/Progress.h"

namespace eltc::formats {

/// Fails if the file is in another format than the layout's.
void requireFormat(const Layout &layout, const DataFile &file);

/// Hive reads text that does not fit its table as NULLs. This also fails, with the clauses that would read the file,
/// if no line has the delimiter, if the first row holds the column names, or if the bytes are not of the encoding.
void requireFit(const Layout &layout, const DataFile &file, Progress &progress);

} // namespace eltc::formats
