#pragma once

#include "backend/formats/Layout.h"

namespace eltc::formats {

/// Enough of a file's start for `requireFormat`.
constexpr size_t magicLength = 32;

/// As `stored as` spells it.
std::string_view formatName(ir::FileFormat format);

/// Whether the warehouse keeps such a table's rows as ORC.
bool hasStandIn(ir::FileFormat format);

[[noreturn]] void refuseDamaged(const std::string &path, std::string_view cause);

/// Fails, naming both formats, unless a file that starts with these bytes can be one of the layout's.
void requireFormat(const Layout &layout, const std::string &path, std::string_view start);

} // namespace eltc::formats
