#pragma once

#include "backend/formats/Format.h"

namespace eltc::formats {

inline constexpr std::string_view prolepticKey = "writer.date.proleptic";

/// How a file's dates and times were written.
struct ParquetClock {
  /// Whether it may hold days before 1582 in the Julian calendar.
  bool hasJulianDays = false;
  /// Then a timestamp is an instant in the hybrid calendar, to be seen from the writer's zone.
  bool usesInt96 = false;
  /// Empty for the reader's.
  std::string timeZone;

  auto operator<=>(const ParquetClock &) const = default;
};

/// What a scan must know of a Parquet file before the engine reads its pages.
struct ParquetFooter {
  /// Fails, naming the file, if it is of another format or cut short.
  ParquetFooter(const Layout &layout, const DataFile &file);

  uint64_t rows = 0;
  /// Bytes that are the same for files with the same columns.
  std::string schema;
  ParquetClock clock;
};

} // namespace eltc::formats
