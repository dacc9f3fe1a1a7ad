#pragma once

#include "frontend/ast/Expr.h"
#include "ir/support/Diagnostics.h"

namespace eltc::parse {

/// Decodes a job's string literal, quotes included. Hive's traps are errors.
ast::String jobString(Span literal, Diagnostics &diagnostics);

/// Decodes one just as Hive does.
ast::String hiveString(Span literal);

} // namespace eltc::parse
