#include "tools/driver/DiskFiles.h"

#include "ir/support/Failure.h"

#include <llvm/Support/MemoryBuffer.h>

#include <algorithm>
#include <filesystem>

namespace eltc {

namespace fs = std::filesystem;

std::string DiskFiles::read(const std::string &path) const {
  constexpr uintmax_t largestMegabytes = 64;
  std::error_code error;
  if (uintmax_t size = fs::file_size(path, error); !error && size > largestMegabytes << 20)
    throw Failure("cannot read `{}`: a source file has at most {} MB", path, largestMegabytes);
  auto buffer = llvm::MemoryBuffer::getFileAsStream(path);
  if (!buffer)
    throw Failure("cannot read `{}`: {}", path, buffer.getError().message());
  read_.insert(path);
  return (*buffer)->getBuffer().str();
}

std::optional<std::vector<std::string>> DiskFiles::list(const std::string &path) const {
  std::error_code error;
  std::vector<std::string> entries;
  for (fs::directory_iterator entry(path, error), end; !error && entry != end; entry.increment(error))
    entries.push_back(entry->path().string());
  if (error)
    return std::nullopt;
  std::ranges::sort(entries);
  return entries;
}

std::string DiskFiles::absolute(const std::string &path) const {
  std::error_code error;
  fs::path whole = fs::absolute(path, error);
  fs::path canonical = fs::weakly_canonical(whole, error);
  return (error ? whole : canonical).string();
}

bool DiskFiles::wasRead(const std::string &path) const {
  return std::ranges::any_of(read_, [&](const std::string &input) {
    std::error_code missing;
    return fs::equivalent(input, path, missing);
  });
}

} // namespace eltc
