#pragma once

#include "backend/hiveql/Context.h"
#include "backend/sql/Spelling.h"

namespace eltc::hiveql {

/// A call's arguments as a person writes them: without the conversions that Hive would add by itself.
ir::Exprs writtenArguments(const ir::Expr &call, const sql::Scope &scope, Context &context);

} // namespace eltc::hiveql
