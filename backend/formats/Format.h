#pragma once

#include "backend/formats/Layout.h"
#include "ir/kernels/Vector.h"
#include "ir/nodes/Expr.h"

namespace eltc::formats {

using Batch = std::span<Vector *const>;
using ConstBatch = std::span<const Vector *const>;

/// The calendars that Hive's files may use agree from this day on.
constexpr Date firstGregorianDay{-141'427};

struct DataFile {
  std::string path;
  uint64_t size = 0;
};

/// The rows of a file that start within a range of its bytes.
struct Split {
  DataFile file;
  uint64_t begin = 0;
  uint64_t end = 0;
};

/// `column comparison value`, with a value of the column's type. A reader may skip rows for which it is not true.
struct Hint {
  size_t column;
  Op comparison;
  Value value;
};

/// What a scan wants of a Layout's columns: any of them, once, in any order. There may be none.
struct Selection {
  std::vector<size_t> columns;
  std::vector<Hint> hints;
};

class Reader {
public:
  virtual ~Reader() = default;
  /// Fills a fresh vector for each selected column with up to `batchSize` rows, and returns how many: 0 at the end.
  virtual size_t read(Batch columns) = 0;
};

class Writer {
public:
  virtual ~Writer() = default;
  /// Takes these rows of a vector for each of the Layout's columns.
  virtual void write(ConstBatch columns, std::span<const uint32_t> rows) = 0;
  /// The file is whole only after this.
  virtual void finish() = 0;
};

/// The files of one Layout. Threads may share it, each with readers and writers of its own, which it must outlive.
class Format {
public:
  virtual ~Format() = default;

  /// Cuts a file into pieces that can be read at the same time. It opens nothing.
  virtual std::vector<Split> split(const DataFile &file) const = 0;
  virtual std::unique_ptr<Reader> read(const Split &split, const Selection &selection) const = 0;
  virtual std::unique_ptr<Writer> write(const std::string &path) const = 0;
  /// Reads little, and so may have to guess.
  virtual uint64_t countRows(const DataFile &file) const = 0;

protected:
  static std::vector<Split> splitEvery(uint64_t length, const DataFile &file);
};

/// Fails for a SerDe that only Hive has, and for Parquet, which the engine reads and writes.
std::unique_ptr<Format> openFormat(const Layout &layout);

/// What a whole has, if a part of it has `count`.
inline uint64_t extrapolate(uint64_t count, uint64_t part, uint64_t whole) {
  return part == 0 ? 0 : static_cast<uint64_t>(Int128{count} * whole / part);
}

/// About how many the files hold, in any format, by a look at a few of them.
uint64_t estimateRows(const Layout &layout, std::span<const DataFile> files);

} // namespace eltc::formats
