#pragma once

#include "ir/support/Diagnostics.h"

namespace eltc::cli {

/// For a person: the place, the message, the marked line, related places, and how to fix it.
std::string renderText(const Diagnostic &diagnostic, bool coloured);

/// For a program: one object on one line.
std::string renderJson(const Diagnostic &diagnostic);

} // namespace eltc::cli
