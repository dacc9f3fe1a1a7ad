#pragma once

#include "backend/formats/Progress.h"

#include <cstdint>
#include <string>
#include <string_view>

namespace eltc::formats {

/// Throws the Failure `cannot ACTION 'PATH': ` and what `errno` says.
[[noreturn]] void failOn(std::string_view action, const std::string &path);

/// An open file. Each operation is whole, or throws a Failure that names the file.
class File {
public:
  /// Takes the flags of open(2).
  File(std::string path, int flags);
  File(const File &) = delete;
  File &operator=(const File &) = delete;
  ~File();

  const std::string &path() const { return path_; }
  int descriptor() const { return descriptor_; }

  /// Gives fewer bytes only at the end of the file.
  size_t readAt(uint64_t offset, char *bytes, size_t length) const;
  void write(std::string_view bytes);
  /// Some file systems report a failed write only now.
  void close();

private:
  std::string path_;
  int descriptor_;
};

std::string readFile(const std::string &path, size_t limit = SIZE_MAX);

/// Creates the file if need be. It stays open only this long, so that an insert may fill thousands of partitions.
void appendToFile(const std::string &path, std::string_view bytes);

/// To a new file, with the permissions of any new file.
void copyFile(const std::string &from, const std::string &to, Progress &progress);

/// Collects small writes to the end of a file.
class FileAppender {
public:
  explicit FileAppender(std::string path) : path_(std::move(path)) {}

  const std::string &path() const { return path_; }
  void write(std::string_view bytes);
  void flush();

private:
  std::string path_;
  std::string pending_;
};

} // namespace eltc::formats
