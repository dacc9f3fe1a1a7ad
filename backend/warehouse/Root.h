#pragma once

#include "backend/formats/Format.h"
#include "backend/warehouse/Names.h"
#include "ir/support/Failure.h"

#include <filesystem>

namespace eltc::warehouse {

namespace fs = std::filesystem;

/// The folder of a warehouse, which turns its relative paths into absolute ones.
class Root {
public:
  explicit Root(std::string path) : path_(std::move(path)) {}

  const std::string &path() const { return path_; }
  std::string forReading(std::string_view path) const { return join(path_, path); }
  /// Fails if the path has a link in it, which could lead out of the warehouse.
  std::string forWriting(std::string_view path) const;
  /// The same, but the path may end in a link, since removing one does not follow it.
  std::string forRemoving(std::string_view path) const;

  /// That of the name, or else of its first free copy.
  std::string freePathIn(std::string_view folder, std::string_view name) const;

private:
  std::string path_;
};

/// Does the work, and turns an error of the file system into a Failure.
template <typename Work> decltype(auto) namingFiles(const Work &work) {
  try {
    return work();
  } catch (const fs::filesystem_error &error) {
    throw Failure("cannot use `{}`: {}", error.path1().string(), error.code().message());
  }
}

/// Even as a link that leads nowhere.
inline bool isThere(const std::string &path) { return fs::exists(fs::symlink_status(path)); }

/// One in the system's temporary folder, at which nothing is yet.
std::string newTemporaryPath();
/// The names in a folder, sorted. One that does not exist has none.
std::vector<std::string> namesIn(const std::string &folder);

/// The files that Hive would read rows from.
std::vector<formats::DataFile> dataFilesIn(const std::string &folder);

} // namespace eltc::warehouse
