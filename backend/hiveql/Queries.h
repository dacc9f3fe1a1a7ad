#pragma once

#include "backend/hiveql/Context.h"
#include "backend/sql/Spelling.h"
#include "ir/nodes/Command.h"

#include <optional>

namespace eltc::hiveql {

/// The query as one SELECT.
std::string select(const ir::Query &query, Context &context);

/// What the one Ref of a query reads: a relation by its name, and what that calls its columns.
struct SharedRows {
  std::string name;
  ir::Columns columns;
  sql::Names names;
};

std::string select(const ir::Query &query, const SharedRows &rows, Context &context);
/// A branch of a multi-insert, if one SELECT can say it.
std::optional<std::string> selectWithoutFrom(const ir::Query &query, const SharedRows &rows, Context &context);

} // namespace eltc::hiveql
