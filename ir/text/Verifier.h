#pragma once

#include "ir/plan/Plan.h"

#include <string>
#include <vector>

namespace eltc::ir {

/// An invariant that is broken. Unless the IR was written by hand, it is a fault of the compiler.
struct Fault {
  /// Of the node, or else of its step.
  Span span;
  std::string message;
};

std::vector<Fault> findFaults(const Job &job);

/// Each fault in a line, with its place.
std::vector<std::string> verify(const Job &job);
std::vector<std::string> verify(const Plan &plan);

} // namespace eltc::ir
