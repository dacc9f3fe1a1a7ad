#include "backend/formats/Format.h"

#include "backend/formats/Magic.h"
#include "backend/formats/Orc.h"
#include "backend/formats/ParquetFooter.h"
#include "backend/formats/Text.h"
#include "ir/support/Failure.h"

#include <cstdlib>

namespace eltc::formats {
namespace {

class OrcFormat final : public Format {
public:
  explicit OrcFormat(Layout layout) : layout_(std::move(layout)) {
    // The library needs a tz database even for UTC, and a small system has none.
    ::setenv("TZDIR", ELTC_ZONEINFO, 0);
  }

  std::vector<Split> split(const DataFile &file) const override { return splitEvery(orcStripeSize / 2, file); }

  std::unique_ptr<Reader> read(const Split &split, const Selection &selection) const override {
    return orcReader(layout_, split, selection);
  }

  std::unique_ptr<Writer> write(const std::string &path) const override { return orcWriter(layout_, path); }

  uint64_t countRows(const DataFile &file) const override { return orcRowCount(layout_, file); }

private:
  Layout layout_;
};

} // namespace

std::vector<Split> Format::splitEvery(uint64_t length, const DataFile &file) {
  std::vector<Split> splits;
  for (uint64_t begin = 0; begin < file.size; begin += length)
    splits.push_back({file, begin, std::min(begin + length, file.size)});
  return splits;
}

std::unique_ptr<Format> openFormat(const Layout &layout) {
  const ir::Storage &storage = layout.storage;
  if (storage.format == ir::FileFormat::Text)
    return textFormat(layout);
  if (hasStandIn(storage.format) || (storage.format == ir::FileFormat::Orc && storage.serde.empty()))
    return std::make_unique<OrcFormat>(layout);
  std::string needed(formatName(storage.format));
  for (const std::string *name : {&storage.serde, &storage.inputFormat, &storage.handler})
    if (!name->empty())
      needed = *name;
  throw Failure("`{}` needs {}, which a local run does not have", layout.name, needed)
      .help("it reads and writes text, ORC and Parquet")
      .onlyLocally();
}

uint64_t estimateRows(const Layout &layout, std::span<const DataFile> files) {
  constexpr size_t mostOpened = 32;
  std::unique_ptr<Format> format = layout.storage.format == ir::FileFormat::Parquet ? nullptr : openFormat(layout);
  uint64_t rows = 0;
  uint64_t openedBytes = 0;
  uint64_t allBytes = 0;
  for (size_t index = 0; index < files.size(); ++index) {
    const DataFile &file = files[index];
    allBytes += file.size;
    if (index % (1 + (files.size() - 1) / mostOpened) == 0) {
      rows += format ? format->countRows(file) : ParquetFooter(layout, file).rows;
      openedBytes += file.size;
    }
  }
  return extrapolate(rows, openedBytes, allBytes);
}

} // namespace eltc::formats
