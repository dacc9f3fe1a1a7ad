#pragma once

#include "backend/sql/Layout.h"
#include "ir/nodes/Command.h"

namespace eltc::sql {

/// The query as one SELECT, over several lines and without a `;`. It holds no subquery expression.
///
/// The rows are in order if the root is a Sort. A query without columns gets one, of no meaning.
std::string select(const ir::Query &query, Spelling &spelling);

/// The same without its FROM clause, for a query over one Ref, if one SELECT can say it.
std::optional<std::string> selectWithoutFrom(const ir::Query &query, Spelling &spelling);

} // namespace eltc::sql
