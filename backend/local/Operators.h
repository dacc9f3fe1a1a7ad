#pragma once

#include "backend/sql/Spelling.h"

#include <optional>

namespace eltc::local {

/// Of AND, OR or a comparison, between blanks.
std::string symbolOf(Op op);

/// The call in DuckDB's own terms, if they mean exactly what Hive's do.
std::optional<sql::Sql> nativeOperator(const ir::Expr &call, sql::Scope &scope);

std::string commaSeparated(std::span<const ir::Expr *const> exprs, sql::Scope &scope);

bool holdsMap(Type type);

} // namespace eltc::local
