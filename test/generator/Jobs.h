#pragma once

#include "test/generator/Tables.h"

namespace eltc::generator {

/// Views and steps over these tables. It prints all that it computes, and can be run any number of times.
std::string makeJob(Choices &choices, const Tables &tables);

} // namespace eltc::generator
