#pragma once

#include "frontend/ast/File.h"
#include "ir/support/Arena.h"
#include "ir/support/Diagnostics.h"

namespace eltc {

/// Reads a `.elt` file. Each independent mistake is reported once, and leaves an error node in the tree.
ast::File parseJob(const SourceFile &source, Arena &arena, Diagnostics &diagnostics);

/// Reads CREATE DATABASE, CREATE TABLE and USE as declarations, in the form that SHOW CREATE TABLE prints on any
/// version. A USE qualifies the tables after it. ALTER TABLE ... ADD CONSTRAINT adds to its table.
ast::File parseHiveDdl(const SourceFile &source, Arena &arena, Diagnostics &diagnostics);

} // namespace eltc
