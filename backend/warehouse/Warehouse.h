#pragma once

#include "backend/formats/Format.h"
#include "backend/formats/Progress.h"
#include "ir/plan/Plan.h"
#include "ir/support/Diagnostics.h"

#include <functional>
#include <set>

namespace eltc::warehouse {

class Mirror;
class Store;

struct Partition {
  /// For each declared partition column, of its type. An unpartitioned table is one partition without values.
  std::vector<Value> values;
  std::string folder;
};

/// A table as the catalog has it. Its layout may have more columns than were declared: find them by name.
struct Contents {
  formats::Layout layout;
  std::vector<Partition> partitions;
};

/// The rows of one insert, on their way to a table or a folder. Unless it is published, it leaves no trace.
class StagedInsert {
public:
  virtual ~StagedInsert() = default;

  /// Of the files that it makes. The columns are the query's first.
  virtual const formats::Layout &layout() const = 0;
  /// The table or folder, as the user knows it.
  virtual const std::string &name() const = 0;

  /// Takes a vector for each of the query's columns, and sends each row to its partition and bucket. Threads may call
  /// it at once, and then write a file each. Rows stay in the order of the calls, so a table that is `sorted by` must
  /// be given them sorted.
  virtual void write(formats::ConstBatch columns, size_t rows) = 0;

  /// For Parquet, in place of `write`: the path of a new file that the caller fills, for the rows that have these
  /// values in the dynamic partition columns. Values that name one partition, as NULL and '' do, may each have a file.
  virtual std::string addFile(std::span<const Value> dynamicValues, uint32_t bucket = 0) = 0;
};

/// Databases, tables and their files, in one folder that is laid out as Hive does it.
///
/// It is locked from its first use until it is destroyed, and only made once something is to be written.
class Warehouse {
public:
  struct Options {
    /// An absolute path.
    std::string root;
    std::string timeZone = "UTC";
    /// Tells the user something, such as a wait for the lock, which `preflight` may meet too.
    std::function<void(const std::string &)> note;
    formats::Progress &progress;
    /// Then all that is done happens to a Mirror of the warehouse, and nothing is exported.
    bool rehearses = false;
  };

  explicit Warehouse(Options options);
  ~Warehouse();

  /// Reports what would stop the plan or misplace its data. It writes nothing, and comes before all else.
  void preflight(const ir::Plan &plan, Diagnostics &diagnostics);

  /// Fails for what needs a server. Settings go into layouts. Resources and functions mean nothing here, and pass.
  void execute(const ir::Command &command);

  Contents contents(const ir::Table &declared);
  /// Those in subfolders too, in the order of their paths, without the hidden and the empty.
  std::vector<formats::DataFile> files(const Partition &partition);

  /// Null if there is nothing to do: `if not exists` met the partition.
  std::unique_ptr<StagedInsert> stage(const ir::Insert &insert);
  /// Finishes the files of all the inserts, and then puts them in their places.
  void publish(std::span<const std::unique_ptr<StagedInsert>> inserts);

  /// A folder for the run's own files, such as spills, which goes with the run. Whoever needs it makes it.
  std::string scratchFolder();

private:
  void open();

  Options options_;
  std::unique_ptr<Mirror> mirror_;
  std::unique_ptr<Store> store_;
  /// A plan that only prints leaves no warehouse behind.
  bool isOnlyRead_ = false;
  std::string scratch_;
  /// Those of `or replace`. Each waits for the command after it, so that the old goes only as the new comes.
  std::set<const ir::Command *> replacingDrops_;
  const ir::Command *heldDrop_ = nullptr;
};

} // namespace eltc::warehouse
