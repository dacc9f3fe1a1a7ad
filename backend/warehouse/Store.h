#pragma once

#include "backend/warehouse/Catalog.h"
#include "backend/warehouse/Lock.h"
#include "backend/warehouse/Transaction.h"
#include "backend/warehouse/Warehouse.h"

#include <llvm/ADT/STLFunctionalExtras.h>

namespace eltc::warehouse {

/// A warehouse as one run holds it: locked, recovered, and with its catalog read.
class Store {
public:
  explicit Store(Warehouse::Options options) : options_(std::move(options)), root_(options_.root) {}
  ~Store();

  const Root &root() const { return root_; }
  formats::Progress &progress() const { return options_.progress; }
  bool rehearses() const { return options_.rehearses; }
  /// Says each thing once.
  void note(const std::string &message);
  /// What a run that waits for this one is told.
  void setJob(std::string job) { job_ = std::move(job); }

  void set(const ir::SetProperty &setting) { settings_[setting.key] = setting.value.str(); }

  /// Only `change` may alter it, and one that fails ends all references into it.
  Catalog &catalog();
  /// The run's temporary tables, which hide their namesakes, by database and name.
  std::map<std::pair<std::string, std::string>, StoredTable> &temporaries() { return temporaries_; }
  /// The files that each load has found fit, so that it reads them through only once.
  std::set<std::pair<const ir::Load *, std::string>> &fitFiles() { return fitFiles_; }
  /// Each fails if there is none.
  StoredDatabase &database(const std::string &name);
  StoredTable &table(const ir::TableName &name);
  StoredTable *findTable(const ir::TableName &name);

  formats::Layout layoutOf(const ir::Table &table) const;
  PartitionNames partitionNames(const ir::Table &table) const { return {table, options_.timeZone}; }

  /// Makes all that `edit` does to the files and the catalog, or none of it.
  void change(llvm::function_ref<void(Transaction &)> edit);
  /// The name of a table that lies below the folder, and would be lost with it.
  std::optional<std::string> tableBelow(const std::string &folder);
  void requireNoTableBelow(const std::string &folder);

  /// Makes the warehouse, if need be, and locks it.
  void create();
  /// An empty one, which goes with the run.
  std::string newFolder();
  /// Frees the space of such a folder, unless a transaction has yet to be undone from it.
  void discard(std::string_view folder) noexcept;

private:
  void lock();

  Warehouse::Options options_;
  Root root_;
  std::string job_ = "another run";
  std::optional<Lock> lock_;
  std::optional<Catalog> catalog_;
  std::string savedCatalog_;
  std::map<std::pair<std::string, std::string>, StoredTable> temporaries_;
  std::set<std::pair<const ir::Load *, std::string>> fitFiles_;
  ir::Properties settings_;
  std::set<std::string> noted_;
  size_t folderCount_ = 0;
};

/// A folder for files on their way into the warehouse. What is left in it goes with it.
class StagingFolder {
public:
  explicit StagingFolder(Store &store) : store_(store), path_(store.newFolder()) {}
  StagingFolder(const StagingFolder &) = delete;
  StagingFolder &operator=(const StagingFolder &) = delete;
  ~StagingFolder() { store_.discard(path_); }

  const std::string &path() const { return path_; }

private:
  Store &store_;
  std::string path_;
};

} // namespace eltc::warehouse
