#include "backend/formats/ParquetFooter.h"

#include "backend/formats/File.h"
#include "backend/formats/Magic.h"
#include "backend/formats/Thrift.h"
#include "ir/support/Failure.h"

#include <llvm/Support/Endian.h>

#include <fcntl.h>

namespace eltc::formats {
namespace {

// The numbers that parquet.thrift gives to fields and to types.
namespace parquet {
constexpr int fileSchema = 2, fileRows = 3, fileRowGroups = 4, fileProperties = 5;
constexpr int propertyKey = 1, propertyValue = 2;
constexpr int elementType = 1, elementConvertedType = 6;
constexpr int groupChunks = 1, chunkDetails = 3, detailsValueCount = 5, detailsStatistics = 12;
constexpr int statisticsOldLeast = 2, statisticsNullCount = 3, statisticsLeast = 6;
constexpr int64_t int96Type = 3, dateType = 6;
} // namespace parquet

/// A file ends in its footer, the footer's length, and the magic that it starts with.
std::string footerOf(const Layout &layout, const DataFile &data) {
  constexpr std::string_view magic = "PAR1";
  constexpr size_t trailerLength = sizeof(uint32_t) + magic.size();
  File file(data.path, O_RDONLY);
  auto bytesAt = [&](uint64_t offset, size_t length) {
    std::string bytes(length, '\0');
    bytes.resize(file.readAt(offset, bytes.data(), length));
    return bytes;
  };
  requireFormat(layout, data.path, bytesAt(0, magicLength));
  std::string trailer = data.size < trailerLength ? "" : bytesAt(data.size - trailerLength, trailerLength);
  if (trailer.size() < trailerLength || !trailer.ends_with(magic))
    throw ThriftValue::Malformed();
  uint32_t length = llvm::support::endian::read32le(trailer.data());
  if (length > data.size - trailerLength)
    throw ThriftValue::Malformed();
  return bytesAt(data.size - trailerLength - length, length);
}

bool mayHoldEarlyDay(ThriftValue chunk) {
  ThriftValue details = chunk[parquet::chunkDetails];
  ThriftValue statistics = details[parquet::detailsStatistics];
  for (int field : {parquet::statisticsLeast, parquet::statisticsOldLeast})
    if (std::string_view least = statistics[field].text(); least.size() == sizeof(int32_t))
      return Date{static_cast<int32_t>(llvm::support::endian::read32le(least.data()))} < firstGregorianDay;
  return statistics[parquet::statisticsNullCount].number() != details[parquet::detailsValueCount].number();
}

/// Most files do not, and their dates then need no kernel, which would keep the engine from skipping row groups.
bool mayHoldEarlyDay(ThriftValue footer, const std::vector<size_t> &dateColumns) {
  return !dateColumns.empty() && std::ranges::any_of(footer[parquet::fileRowGroups].items(), [&](ThriftValue group) {
    std::vector<ThriftValue> chunks = group[parquet::groupChunks].items();
    return std::ranges::any_of(
        dateColumns, [&](size_t column) { return column >= chunks.size() || mayHoldEarlyDay(chunks[column]); });
  });
}

ParquetClock clockOf(ThriftValue footer) {
  ParquetClock clock;
  std::vector<size_t> dateColumns;
  size_t column = 0;
  for (ThriftValue element : footer[parquet::fileSchema].items()) {
    if (ThriftValue type = element[parquet::elementType]) {
      clock.usesInt96 |= type.number() == parquet::int96Type;
      if (element[parquet::elementConvertedType].number() == parquet::dateType)
        dateColumns.push_back(column);
      ++column;
    }
  }
  bool isProleptic = false;
  for (ThriftValue property : footer[parquet::fileProperties].items()) {
    std::string_view key = property[parquet::propertyKey].text();
    std::string_view value = property[parquet::propertyValue].text();
    isProleptic |= key == prolepticKey && value == "true";
    if (key == "writer.time.zone")
      clock.timeZone = value;
  }
  clock.hasJulianDays = !isProleptic && mayHoldEarlyDay(footer, dateColumns);
  return clock;
}

} // namespace

ParquetFooter::ParquetFooter(const Layout &layout, const DataFile &file) {
  try {
    std::string bytes = footerOf(layout, file);
    ThriftValue footer = ThriftValue::ofStruct(bytes);
    rows = footer[parquet::fileRows].number();
    schema = footer[parquet::fileSchema].encoded();
    clock = clockOf(footer);
  } catch (const ThriftValue::Malformed &) {
    refuseDamaged(file.path, "it does not end in Parquet's footer");
  }
}

} // namespace eltc::formats
