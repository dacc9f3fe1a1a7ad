#pragma once

#include "ir/nodes/Builder.h"
#include "ir/nodes/Job.h"
#include "ir/plugin/Capabilities.h"
#include "ir/support/Diagnostics.h"

namespace eltc {

struct PassContext {
  ir::Builder &builder;
  const Capabilities &target;
  Diagnostics &diagnostics;
  /// Whether steps may become one. A run reports each by itself.
  bool sharesScans = false;
  /// About how many rows a table has now, where that can be asked.
  std::function<std::optional<uint64_t>(const ir::Table &)> countRows;
};

/// Passes run phase by phase, and within a phase in the order in which they were registered.
enum class Phase : uint8_t {
  /// Reduces the job to the few forms that the optimizer and every back end know. Runs at -O0 too.
  Legalize,
  Optimize,
  /// Fits the result to one target. Runs at -O0 too.
  Adapt,
};

struct Pass {
  std::string_view name;
  Phase phase;
  std::function<void(ir::Job &, PassContext &)> run;
};

} // namespace eltc
