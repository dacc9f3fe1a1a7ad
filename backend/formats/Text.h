#pragma once

#include "backend/formats/Format.h"

namespace eltc::formats {

/// A row on each line, in the way of the layout's SerDe.
std::unique_ptr<Format> textFormat(const Layout &layout);

/// The value of `skip.header.line.count` or `skip.footer.line.count`.
size_t skippedLines(const Layout &layout, std::string_view property);

} // namespace eltc::formats
