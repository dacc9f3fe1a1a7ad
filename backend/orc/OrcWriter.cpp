#include "backend/formats/File.h"
#include "backend/orc/OrcFiles.h"
#include "backend/orc/OrcTypes.h"
#include "ir/kernels/Calendar.h"
#include "ir/support/Failure.h"

#include <llvm/ADT/StringRef.h>
#include <orc/OrcFile.hh>

namespace eltc::formats {
namespace {

/// The rows of a vector that make up a batch.
using Rows = std::span<const uint32_t>;
/// Stands for the field of a NULL struct.
constexpr uint32_t absent = UINT32_MAX;

void fill(const Vector &vector, Rows rows, orc::ColumnVectorBatch &batch);

template <typename T, typename Store>
void forEachValue(const Vector &vector, Rows rows, const orc::ColumnVectorBatch &batch, Store store) {
  const char *isPresent = batch.notNull.data();
  for (size_t index = 0; index < rows.size(); ++index)
    if (isPresent[index] != 0)
      store(index, vector.get<T>(rows[index]));
}

template <typename T, typename Batch = orc::LongVectorBatch>
void fillNumbers(const Vector &vector, Rows rows, orc::ColumnVectorBatch &batch) {
  auto *numbers = static_cast<Batch &>(batch).data.data();
  forEachValue<T>(vector, rows, batch, [=](size_t index, T number) { numbers[index] = +number; });
}

void fillDecimals(const Vector &vector, Rows rows, orc::ColumnVectorBatch &batch) {
  if (vector.type().precision() <= Vector::narrowDecimalDigits) {
    int64_t *values = static_cast<orc::Decimal64VectorBatch &>(batch).values.data();
    return forEachValue<int64_t>(vector, rows, batch, [=](size_t index, int64_t value) { values[index] = value; });
  }
  orc::Int128 *values = static_cast<orc::Decimal128VectorBatch &>(batch).values.data();
  forEachValue<Decimal>(vector, rows, batch, [=](size_t index, Decimal value) {
    values[index] = {static_cast<int64_t>(value.unscaled >> 64), static_cast<uint64_t>(value.unscaled)};
  });
}

void fillStrings(const Vector &vector, Rows rows, orc::StringVectorBatch &batch) {
  char **starts = batch.data.data();
  int64_t *lengths = batch.length.data();
  forEachValue<std::string_view>(vector, rows, batch, [=](size_t index, std::string_view text) {
    starts[index] = const_cast<char *>(text.data());
    lengths[index] = static_cast<int64_t>(text.size());
  });
}

// The library names no calendar in the footer, and Hive then counts early days in the Julian one.

void fillDates(const Vector &vector, Rows rows, orc::LongVectorBatch &batch) {
  int64_t *days = batch.data.data();
  forEachValue<Date>(vector, rows, batch, [=](size_t index, Date date) { days[index] = toHybridCalendar(date).days; });
}

void fillTimestamps(const Vector &vector, Rows rows, orc::TimestampVectorBatch &batch) {
  forEachValue<Timestamp>(vector, rows, batch, [&](size_t index, Timestamp timestamp) {
    batch.data[index] = epochSeconds(toHybridCalendar(timestamp));
    batch.nanoseconds[index] = floorMod(timestamp.micros, microsPerSecond) * 1000;
  });
}

/// Returns the rows of the elements.
std::vector<uint32_t> fillOffsets(const Vector &vector, Rows rows, const orc::ColumnVectorBatch &batch,
                                  int64_t *offsets) {
  std::vector<uint32_t> elements;
  offsets[0] = 0;
  for (size_t index = 0; index < rows.size(); ++index) {
    auto [offset, length] = batch.notNull[index] != 0 ? vector.get<ListSlot>(rows[index]) : ListSlot{};
    for (uint64_t element = offset; element < offset + length; ++element)
      elements.push_back(static_cast<uint32_t>(element));
    offsets[index + 1] = static_cast<int64_t>(elements.size());
  }
  return elements;
}

void fillFields(const Vector &vector, Rows rows, orc::StructVectorBatch &batch) {
  std::vector<uint32_t> present(rows.begin(), rows.end());
  for (size_t index = 0; index < rows.size(); ++index)
    if (batch.notNull[index] == 0)
      present[index] = absent;
  for (size_t field = 0; field < batch.fields.size(); ++field)
    fill(vector.child(field), present, *batch.fields[field]);
}

void fillChoices(const Vector &vector, Rows rows, orc::UnionVectorBatch &batch) {
  std::vector<std::vector<uint32_t>> chosen(batch.children.size());
  forEachValue<int8_t>(vector.child(0), rows, batch, [&](size_t index, int8_t choice) {
    auto tag = static_cast<unsigned char>(choice);
    batch.tags[index] = tag;
    batch.offsets[index] = chosen[tag].size();
    chosen[tag].push_back(rows[index]);
  });
  for (size_t tag = 0; tag < chosen.size(); ++tag)
    fill(vector.child(tag + 1), chosen[tag], *batch.children[tag]);
}

void fill(const Vector &vector, Rows rows, orc::ColumnVectorBatch &batch) {
  batch.resize(rows.size());
  batch.numElements = rows.size();
  char *isPresent = batch.notNull.data();
  bool hasNulls = false;
  for (size_t index = 0; index < rows.size(); ++index) {
    bool isNull = rows[index] == absent || vector.isNull(rows[index]);
    isPresent[index] = isNull ? 0 : 1;
    hasNulls |= isNull;
  }
  batch.hasNulls = hasNulls;

  switch (vector.type().kind()) {
  case TypeKind::Boolean:
    return fillNumbers<bool>(vector, rows, batch);
  case TypeKind::TinyInt:
    return fillNumbers<int8_t>(vector, rows, batch);
  case TypeKind::SmallInt:
    return fillNumbers<int16_t>(vector, rows, batch);
  case TypeKind::Int:
    return fillNumbers<int32_t>(vector, rows, batch);
  case TypeKind::Date:
    return fillDates(vector, rows, static_cast<orc::LongVectorBatch &>(batch));
  case TypeKind::BigInt:
    return fillNumbers<int64_t>(vector, rows, batch);
  case TypeKind::Float:
    return fillNumbers<float, orc::DoubleVectorBatch>(vector, rows, batch);
  case TypeKind::Double:
    return fillNumbers<double, orc::DoubleVectorBatch>(vector, rows, batch);
  case TypeKind::Decimal:
    return fillDecimals(vector, rows, batch);
  case TypeKind::Timestamp:
  case TypeKind::TimestampLocalTZ:
    return fillTimestamps(vector, rows, static_cast<orc::TimestampVectorBatch &>(batch));
  case TypeKind::Array: {
    auto &lists = static_cast<orc::ListVectorBatch &>(batch);
    return fill(vector.child(0), fillOffsets(vector, rows, batch, lists.offsets.data()), *lists.elements);
  }
  case TypeKind::Map: {
    auto &maps = static_cast<orc::MapVectorBatch &>(batch);
    std::vector<uint32_t> entries = fillOffsets(vector, rows, batch, maps.offsets.data());
    fill(vector.child(0).child(0), entries, *maps.keys);
    return fill(vector.child(0).child(1), entries, *maps.elements);
  }
  case TypeKind::Struct:
    return fillFields(vector, rows, static_cast<orc::StructVectorBatch &>(batch));
  case TypeKind::Union:
    return fillChoices(vector, rows, static_cast<orc::UnionVectorBatch &>(batch));
  default:
    return fillStrings(vector, rows, static_cast<orc::StringVectorBatch &>(batch));
  }
}

orc::CompressionKind codecOf(const Layout &layout) {
  constexpr std::pair<std::string_view, orc::CompressionKind> codecs[] = {
      {"none", orc::CompressionKind_NONE}, {"zlib", orc::CompressionKind_ZLIB}, {"snappy", orc::CompressionKind_SNAPPY},
      {"lz4", orc::CompressionKind_LZ4},   {"zstd", orc::CompressionKind_ZSTD},
  };
  // Every Hive reads it. With zlib, Hive's own choice, writing would take twice as long, and reading nearly so.
  std::string wanted = layout.propertyOrSetting("orc.compress").value_or("snappy");
  for (auto [name, codec] : codecs)
    if (llvm::StringRef(wanted).equals_insensitive(name))
      return codec;
  throw Failure("cannot write `{}` with the codec `{}`", layout.name, wanted)
      .help("'orc.compress' takes NONE, ZLIB, SNAPPY, LZ4 or ZSTD");
}

class OrcOutput final : public orc::OutputStream {
public:
  explicit OrcOutput(const std::string &path) : file_(path) {}

  uint64_t getLength() const override { return length_; }
  uint64_t getNaturalWriteSize() const override { return uint64_t{128} << 10; }
  const std::string &getName() const override { return file_.path(); }
  void close() override { file_.flush(); }

  void write(const void *bytes, size_t length) override {
    file_.write({static_cast<const char *>(bytes), length});
    length_ += length;
  }

private:
  FileAppender file_;
  uint64_t length_ = 0;
};

class OrcWriter final : public Writer {
public:
  OrcWriter(const Layout &layout, const std::string &path)
      : type_(toOrcType(Type::structOf(layout.columns))), output_(path) {
    // Each stream of each open file starts with a buffer of this size.
    constexpr uint64_t bufferSize = uint64_t{8} << 10;
    // The library's dictionaries are slow to fill, and pay only for strings that come five times or more.
    constexpr double mostDistinctShare = 0.2;
    orc::WriterOptions options;
    options.setCompression(codecOf(layout))
        .setStripeSize(orcStripeSize)
        .setDictionaryKeySizeThreshold(mostDistinctShare)
        .setMemoryBlockSize(bufferSize)
        .setOutputBufferCapacity(bufferSize);
    writer_ = orc::createWriter(*type_, &output_, options);
    batch_ = writer_->createRowBatch(1);
  }

  void write(ConstBatch columns, std::span<const uint32_t> rows) override {
    auto &row = static_cast<orc::StructVectorBatch &>(*batch_);
    row.resize(rows.size());
    row.numElements = rows.size();
    std::fill_n(row.notNull.data(), rows.size(), 1);
    for (size_t column = 0; column < row.fields.size(); ++column)
      fill(*columns[column], rows, *row.fields[column]);
    writer_->add(row);
  }

  void finish() override { writer_->close(); }

private:
  std::unique_ptr<orc::Type> type_;
  OrcOutput output_;
  std::unique_ptr<orc::Writer> writer_;
  std::unique_ptr<orc::ColumnVectorBatch> batch_;
};

} // namespace

std::unique_ptr<Writer> orcWriter(const Layout &layout, const std::string &path) {
  return std::make_unique<OrcWriter>(layout, path);
}

} // namespace eltc::formats
