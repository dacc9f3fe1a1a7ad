#pragma once

#include "backend/sql/Spelling.h"

namespace eltc::local {

/// ` OVER (...)`, with the frame as Hive measures it.
std::string overClause(const ir::WindowCall &call, sql::Scope &scope);

/// A function that needs `over` and is no aggregate: a rank, `lag`, `first_value` and their kin.
std::string spellWindowFunction(const ir::Expr &call, std::string_view over, sql::Scope &scope);

} // namespace eltc::local
