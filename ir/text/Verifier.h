#pragma once

#include "ir/plan/Plan.h"

#include <string>
#include <vector>

namespace eltc::ir {

/// Each invariant that is broken, in a line. Unless the IR was written by hand, any is a fault of the compiler.
std::vector<std::string> verify(const Job &job);
std::vector<std::string> verify(const Plan &plan);

} // namespace eltc::ir
