#pragma once

#include "backend/hiveql/Context.h"
#include "backend/sql/Spelling.h"

namespace eltc::hiveql {

/// A literal, a variable, or a call of any kind. What the version cannot compute is reported at its place.
sql::Sql spell(const ir::Expr &expr, sql::Scope &scope, Context &context, bool distinct = false);

} // namespace eltc::hiveql
