#pragma once

#include <cstdint>
#include <memory>
#include <string>

namespace eltc::formats {

/// The bytes of a text file, after the codec that its extension names, as in Hadoop.
class ByteStream {
public:
  virtual ~ByteStream() = default;
  /// Gives fewer bytes only at the end.
  virtual size_t read(char *bytes, size_t length) = 0;
};

bool isCompressed(std::string_view path);

/// Only a file that is not compressed can be opened past its start.
std::unique_ptr<ByteStream> openBytes(const std::string &path, uint64_t offset);

} // namespace eltc::formats
