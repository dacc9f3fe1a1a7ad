#pragma once

#include "ir/nodes/Rel.h"

namespace eltc::ir {

/// Values for a table's first partition columns, in the table's order, each as Hive prints a value of that type.
using PartitionValues = std::vector<Text>;

/// The owner group and the mode (`rwxr-x---`) of a new directory; either may be empty.
struct Access {
  std::string group;
  std::string permissions;

  bool empty() const { return group.empty() && permissions.empty(); }
};

/// Rows, with the columns to take from them in order, under the names that the user sees.
struct Query {
  const Rel *rel;
  Columns columns;
  std::vector<std::string> names;
};

struct CreateDatabase {
  const Database *database;
  bool ifNotExists = false;
  Access access;
};

struct DropDatabase {
  std::string name;
  bool ifExists = false;
  bool cascade = false;
};

struct CreateTable {
  const Table *table;
  bool ifNotExists = false;
  Access access;
};

struct DropTable {
  const Table *table;
  bool ifExists = false;
  bool purge = false;
};

/// Renames within one database.
struct RenameTable {
  const Table *from;
  const Table *to;
};

struct CreateView {
  TableName name;
  Query query;
  bool ifNotExists = false;
  bool orReplace = false;
};

struct DropView {
  TableName name;
  bool ifExists = false;
};

struct AddPartition {
  const Table *table;
  /// One for each partition column.
  PartitionValues values;
  std::optional<Text> location;
  bool ifNotExists = false;
  Access access;
};

/// Drops the partitions that pass every test, which compare values of the column's type.
struct DropPartitions {
  struct Test {
    /// Among the partition columns.
    size_t column;
    Op comparison;
    Text value;
  };

  const Table *table;
  std::vector<Test> tests;
  bool ifExists = false;
  bool purge = false;
};

/// Adds the declared columns that the table lacks, in its partitions too.
struct AlterTable {
  const Table *table;
};

/// Removes the rows, and keeps the table and its partitions.
struct Clear {
  const Table *table;
  /// Each has a value for every partition column. None for the whole table.
  std::vector<PartitionValues> partitions;
};

struct Load {
  /// A file, a folder or a glob. A local path is absolute.
  Text path;
  bool local = false;
  const Table *table;
  /// One for each partition column.
  PartitionValues partition;
  bool overwrite = false;
};

struct Repair {
  const Table *table;
};

struct Analyze {
  const Table *table;
  PartitionValues partition;
};

struct SetProperty {
  std::string key;
  Text value;
};

struct AddResource {
  enum class Kind : uint8_t { Jar, File };
  Kind kind;
  /// A URL, or an absolute local path.
  Text path;
};

/// Makes a function that the job declares, with a class, known to the session.
struct CreateFunction {
  const Function *function;
};

struct RawHiveQL {
  Text text;
};

/// An effect that needs no planning. It is the same in a Job and in its Plan.
using Command = std::variant<CreateDatabase, DropDatabase, CreateTable, DropTable, RenameTable, CreateView, DropView,
                             AddPartition, DropPartitions, AlterTable, Clear, Load, Repair, Analyze, SetProperty,
                             AddResource, CreateFunction, RawHiveQL>;

} // namespace eltc::ir
