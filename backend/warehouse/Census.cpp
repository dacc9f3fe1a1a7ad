#include "backend/warehouse/Census.h"

#include "backend/formats/File.h"

namespace eltc::warehouse {

std::optional<uint64_t> Census::countRows(const ir::TableName &name) {
  try {
    if (std::string path = root_.forReading(catalogPath); !catalog_)
      catalog_ = isThere(path) ? Catalog::parse(formats::readFile(path), path) : Catalog();
    const StoredTable *table = catalog_->find(name);
    return table != nullptr ? std::optional(countRows(*table)) : std::nullopt;
  } catch (const std::runtime_error &) {
    return std::nullopt;
  }
}

uint64_t Census::countRows(const StoredTable &table) const {
  constexpr size_t mostListed = 32;
  std::vector<std::string> partitions = table.partitionNames();
  size_t listed = std::min(partitions.size(), mostListed);
  std::vector<formats::DataFile> files;
  for (size_t index = 0; index < listed; ++index) {
    std::string folder = table.folderOf(partitions[index * partitions.size() / listed]);
    std::ranges::move(dataFilesIn(root_.forReading(folder)), std::back_inserter(files));
  }
  return formats::extrapolate(estimateRows(formats::Layout::of(table.definition), files), listed, partitions.size());
}

} // namespace eltc::warehouse
