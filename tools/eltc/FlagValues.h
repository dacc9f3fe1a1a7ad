#pragma once

#include "tools/eltc/Arguments.h"

// Each reads the value of a flag, and throws a WrongCall if it is none.

namespace eltc::cli {

/// Of a parameter or a map: names ignore case.
std::string nameOf(std::string_view text);
size_t indexOf(std::string_view flag, std::string_view word, const std::vector<std::string_view> &choices);
unsigned threadsOf(std::string_view text);
uint64_t bytesOf(std::string_view text);
Clock clockOf(std::string_view text);
Clock systemClock();
/// `NAME=VALUE`, or a backfill.
void addParameter(std::string_view assignment, Arguments &arguments);
const Dialect &dialectOf(std::string_view name, const Registry &registry);

} // namespace eltc::cli
