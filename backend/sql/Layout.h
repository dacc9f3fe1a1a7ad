#pragma once

#include "backend/sql/Spelling.h"

namespace eltc::sql {

/// What is longer is broken over lines.
inline constexpr size_t lineWidth = 100;

/// Indents every line but the first by one step.
std::string hanging(std::string_view text);

/// The text on indented lines of its own, between parentheses.
std::string parenthesized(std::string_view text);

/// The keyword and a list: on one line if that fits, or else below it.
std::string listClause(std::string_view keyword, std::span<const std::string> items);

/// The keyword and the AND of the terms: on one line if that fits, or else a line for each.
std::string conditionClause(std::string_view keyword, std::span<const Sql> terms);

/// A plain name like `wanted` that is not among `taken`, to which it is added.
std::string claimName(std::string_view wanted, Names &taken);

/// Plain names for these columns, as near to their own as can be, that differ from each other and from `taken`.
Names distinctNames(const ir::Columns &columns, Names taken = {});

} // namespace eltc::sql
