#pragma once

#include "backend/formats/SerDe.h"

namespace eltc::formats {

/// RegexSerDe: each column is a group of `input.regex`, and a line that does not match is a row of NULLs.
std::unique_ptr<LineDecoder> regexDecoder(const Layout &layout, const std::vector<size_t> &columns);

} // namespace eltc::formats
