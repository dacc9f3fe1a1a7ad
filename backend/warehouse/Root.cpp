#include "backend/warehouse/Root.h"

#include "ir/support/Failure.h"

#include <llvm/ADT/StringExtras.h>

#include <random>

namespace eltc::warehouse {
namespace {

/// `base_0000007`, `delta_0000001_0000001_0000`, ...
bool isTransactional(llvm::StringRef name) {
  return (name.consume_front("base_") || name.consume_front("delta_") || name.consume_front("delete_delta_")) &&
         name.take_while(llvm::isDigit).size() == 7;
}

void addDataFiles(const std::string &folder, std::vector<formats::DataFile> &files) {
  for (const std::string &name : namesIn(folder)) {
    if (isHidden(name))
      continue;
    std::string path = join(folder, name);
    if (!fs::is_directory(path)) {
      if (uint64_t size = fs::file_size(path); size > 0)
        files.push_back({std::move(path), size});
    } else if (isTransactional(name)) {
      throw Failure("`{}` is of a transactional (ACID) table, which a local run cannot read", path)
          .help("have Hive copy the rows to an external table, and take that table's files")
          .onlyLocally();
    } else {
      addDataFiles(path, files);
    }
  }
}

} // namespace

std::string Root::forWriting(std::string_view path) const {
  std::string full = forRemoving(path);
  if (fs::is_symlink(full))
    throw Failure("`{}` is a link, and nothing is written or deleted through one", full)
        .help("put a copy of the files in its place");
  return full;
}

std::string Root::forRemoving(std::string_view path) const {
  if (!isPlainPath(path))
    throw Failure("the path `{}` leaves the warehouse `{}`", path, path_);
  std::string_view parent = parentOf(path);
  return join(parent.empty() ? path_ : forWriting(parent), lastPartOf(path));
}

std::string Root::freePathIn(std::string_view folder, std::string_view name) const {
  for (size_t copy = 0;; ++copy)
    if (std::string path = join(folder, copyName(name, copy)); !isThere(forReading(path)))
      return path;
}

std::string newTemporaryPath() {
  std::random_device random;
  return fs::absolute(fs::temp_directory_path()) / fmt::format("eltc-{:08x}{:08x}", random(), random());
}

std::vector<std::string> namesIn(const std::string &folder) {
  std::vector<std::string> names;
  if (isThere(folder))
    for (const fs::directory_entry &entry : fs::directory_iterator(folder))
      names.push_back(entry.path().filename());
  std::ranges::sort(names);
  return names;
}

std::vector<formats::DataFile> dataFilesIn(const std::string &folder) {
  std::vector<formats::DataFile> files;
  addDataFiles(folder, files);
  return files;
}

} // namespace eltc::warehouse
