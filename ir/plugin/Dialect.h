#pragma once

#include "ir/nodes/Builder.h"
#include "ir/plan/Plan.h"
#include "ir/plugin/Capabilities.h"
#include "ir/support/Diagnostics.h"

namespace eltc {

/// A language that a Plan can be printed in: a value of `--target`.
struct Dialect {
  std::string_view name;
  Capabilities capabilities;
  /// The whole script. What a script cannot say is reported as an error.
  std::function<std::string(const ir::Plan &, ir::Builder &, Diagnostics &)> script;
};

} // namespace eltc
