#pragma once

#include "ir/nodes/Command.h"

namespace eltc::ir {

/// Its query has the table's data columns, then its dynamic partition columns, each of the column's effective type.
struct IntoTable {
  const Table *table;
  bool overwrite = false;
  /// The static partition values; the partition columns after these are dynamic.
  PartitionValues partition;
  /// Leaves a static partition alone if it exists.
  bool ifNotExists = false;

  bool isDynamic() const { return partition.size() < table->partitionColumnCount; }
};

/// CREATE TABLE AS SELECT. Its query has all of the table's columns.
struct IntoNewTable {
  const Table *table;
  bool orReplace = false;
};

struct IntoDirectory {
  /// A local path is absolute.
  Text path;
  bool local = false;
  Storage storage;
};

struct Print {};

/// Fails the step if the query has a row. Its columns are shown to the user.
struct MustBeEmpty {
  /// The user's, or empty.
  std::string message;
};

struct Output {
  std::variant<IntoTable, IntoNewTable, IntoDirectory, Print, MustBeEmpty> target;
  Query query;
  Span span;
};

/// Rows that Ref leaves read, all seeing the same values. No reader's filter enters it.
struct Shared {
  uint32_t number;
  const Rel *rel;
};

/// Outputs that all see the tables as they were before it.
struct Map {
  /// Each reads only those before it.
  std::vector<Shared> shared;
  std::vector<Output> outputs;
};

/// What a step is to the user, from the text to the report.
struct StepInfo {
  Span span;
  /// Its first word: `map`, `create`, `load`, ...
  std::string kind;
  /// A map's name, the objects of another step, or empty.
  std::string name;
  /// Under `try`: the job goes on if it fails.
  bool mayFail = false;
};

struct Step {
  StepInfo info;
  std::variant<Map, std::vector<Command>> body;
};

struct Job {
  std::vector<Step> steps;
};

} // namespace eltc::ir
