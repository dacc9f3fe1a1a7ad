#pragma once

#include "ir/plugin/Executor.h"
#include "tools/driver/Compilation.h"

namespace eltc {

/// The engine is a module, so that the commands that run nothing do not wait for DuckDB to load.
const ExecutorKind &loadLocalExecutor(Registry &registry);

/// The same options, with the absolute path of the warehouse that is given, or else of the project's.
ExecutorOptions placed(ExecutorOptions options, const Compilation &compilation);

/// For `Latitude::countRows`.
inline auto rowCounter(Executor &executor) {
  return [&executor](const ir::Table &table) { return executor.countRows(table); };
}

} // namespace eltc
