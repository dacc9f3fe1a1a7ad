#pragma once

#include "backend/hiveql/Context.h"
#include "ir/nodes/Command.h"

namespace eltc::hiveql {

/// Throws a Failure if no statements can say it.
Statements commandStatements(const ir::Command &command, Context &context);

} // namespace eltc::hiveql
