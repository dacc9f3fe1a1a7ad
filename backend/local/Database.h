#pragma once

#include "backend/formats/Format.h"
#include "backend/formats/Progress.h"
#include "backend/local/Handle.h"
#include "ir/support/Failure.h"

#include <llvm/ADT/STLFunctionalExtras.h>

#include <exception>
#include <mutex>

namespace eltc::local {

/// A failure to compute one value, which DuckDB may have met by doing more than the job asks for.
class ValueFailure : public Failure {
public:
  explicit ValueFailure(const Failure &cause) : Failure(cause) {}
};

/// One in DuckDB's own words, which may not say what it was reading.
class EngineFailure : public Failure {
public:
  explicit EngineFailure(std::string_view cause) : Failure("the local engine failed: {}", cause), cause(cause) {}
  std::string cause;
};

using BatchVisitor = llvm::function_ref<void(formats::ConstBatch columns, size_t rows)>;
using RowVisitor = llvm::function_ref<void(std::span<const Value> values)>;

/// A DuckDB in memory, and the one connection to it. A statement that fails throws a Failure.
class Database {
public:
  struct Options {
    formats::Progress &progress;
    /// For what does not fit in memory.
    std::string spillFolder;
    /// 0 leaves either to DuckDB.
    unsigned threads = 0;
    uint64_t memoryBytes = 0;
  };

  explicit Database(const Options &options);

  duckdb_connection connection() const { return connection_; }
  /// For a function or a table.
  std::string newName(std::string_view prefix) { return fmt::format("{}_{}", prefix, ++names_); }

  /// It starts on one thread, which is quicker for little input, and gives its rows in the same order each time.
  void setParallel(bool parallel);
  bool isParallel() const { return parallel_; }

  /// Makes the running statement fail, from any thread.
  void interrupt() { duckdb_interrupt(connection_); }

  /// For the scans whose progress DuckDB cannot see.
  formats::Progress &progress() const { return progress_; }
  /// How far DuckDB takes the running statement to be, from 0 to 1. Any thread may ask.
  double ownProgress() const { return std::max(0.0, duckdb_query_progress(connection_).percentage / 100); }

  /// Returns how many rows it wrote.
  uint64_t execute(const std::string &sql);
  Statement prepare(const std::string &sql);
  /// Hands on the first columns of the result, which have these types, while the query runs.
  void stream(const std::string &sql, std::span<const Type> types, BatchVisitor visit);
  /// The same, once the query has succeeded.
  void forEachRow(const std::string &sql, std::span<const Type> types, RowVisitor visit);

  /// Carries an exception of a callback round DuckDB: the statement throws it, if DuckDB is given the returned message.
  const char *relay(std::exception_ptr exception);

private:
  void read(Result &result, std::span<const Type> types, BatchVisitor visit);
  void check(Result &result);
  [[noreturn]] void fail(duckdb_error_type kind, std::string_view message);

  Handle<duckdb_database, duckdb_close> database_;
  Handle<duckdb_connection, duckdb_disconnect> connection_;
  formats::Progress &progress_;
  unsigned threads_;
  bool parallel_ = false;
  size_t names_ = 0;
  std::mutex relayMutex_;
  std::exception_ptr relayed_;
};

} // namespace eltc::local
