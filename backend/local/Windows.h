#pragma once

#include "backend/sql/Spelling.h"

#include <llvm/ADT/STLFunctionalExtras.h>

namespace eltc::local {

/// Spells the function of a window call, given the ` OVER (...)` that follows it.
using OverUser = llvm::function_ref<std::string(std::string_view over)>;

/// The call, over its frame as Hive measures it.
std::string spellWindow(const ir::WindowCall &call, sql::Scope &scope, OverUser spell);

/// A function that needs `over` and is no aggregate: a rank, `lag`, `first_value` and their kin.
std::string spellWindowFunction(const ir::Expr &call, std::string_view over, sql::Scope &scope);

} // namespace eltc::local
