#pragma once

#include "test/generator/Choices.h"

#include <functional>
#include <string>

namespace eltc::generator {

using Writer = std::function<std::string(Choices &)>;

/// Cuts and lowers choices for as long as what `write` makes of them gets shorter, and still fails.
Tape shrink(Tape tape, const Writer &write, const std::function<bool(const std::string &)> &fails);

} // namespace eltc::generator
