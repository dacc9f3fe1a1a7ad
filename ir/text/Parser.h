#pragma once

#include "ir/nodes/Builder.h"
#include "ir/nodes/Job.h"
#include "ir/support/Diagnostics.h"

#include <optional>

namespace eltc::ir {

/// Reads a job as `print` writes it, and verifies it. Comments start with `--`, and implicit casts may be left out.
std::optional<Job> parseIr(const SourceFile &source, Builder &builder, Diagnostics &diagnostics);

} // namespace eltc::ir
