#pragma once

#include "backend/local/Sources.h"
#include "ir/nodes/Command.h"

namespace eltc::local {

/// Computes the rows of queries.
class Engine {
public:
  using SqlUser = llvm::function_ref<void(const std::string &sql)>;

  Engine(const Database::Options &options, warehouse::Warehouse &warehouse, ir::Builder &builder)
      : database_(options), sources_(database_, warehouse, builder), builder_(builder) {}

  Database &database() { return database_; }
  Sources &sources() { return sources_; }
  ir::Builder &builder() { return builder_; }

  /// Gives `use` a SELECT of these columns, named by position. The relation holds no Transform.
  ///
  /// If a value fails, it may be one that the job never asked for. Then `use` is called again, with a slower SELECT
  /// that spares what the job spares, and must start afresh.
  void run(const ir::Rel *rel, const ir::Columns &columns, SqlUser use);
  /// Puts the rows aside in a new table of DuckDB's, and returns its name.
  std::string store(const ir::Rel *rel, const ir::Columns &columns);
  void discard(const std::string &stored);

private:
  Database database_;
  Sources sources_;
  ir::Builder &builder_;
};

std::vector<Type> typesOf(const ir::Columns &columns);

/// `derived`, which has all the columns of `model`, in the order that a reader of `model` is promised.
const ir::Rel *orderedLike(const ir::Rel *model, const ir::Rel *derived, ir::Builder &builder);

} // namespace eltc::local
