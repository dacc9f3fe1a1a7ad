#pragma once

#include "backend/local/Database.h"
#include "backend/local/Evaluation.h"
#include "backend/sql/Spelling.h"

namespace eltc::local {

/// A call of an aggregate function, over a group or a window.
struct Aggregation {
  const ir::Expr &call;
  bool distinct;
  /// ` OVER (...)`, or empty.
  std::string_view over;

  Database &database;
  const Session &session;
  Evaluation evaluation;
  sql::Scope &scope;
};

/// Whether DuckDB's own aggregates make this one.
bool needsNoKernel(const Function &function);
/// Whether DuckDB's namesake serves over a window, where a kernel would be given each row's whole frame. It agrees with
/// Hive's until it overflows, and then it fails.
bool slidesNatively(const Function &function);

/// The SQL that gives Hive's value and type for it.
std::string spellAggregate(const Aggregation &aggregation);

} // namespace eltc::local
