#pragma once

#include "backend/hiveql/Context.h"
#include "ir/plan/Plan.h"

namespace eltc::hiveql {

std::string materializeStatement(const ir::Materialize &materialize, Context &context);

/// One statement, unless Hive would get its multi-insert wrong. Then the source is stored first.
Statements writeStatements(const ir::Write &write, Context &context);

} // namespace eltc::hiveql
