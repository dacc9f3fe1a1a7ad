#pragma once

#include "backend/formats/ByteStream.h"
#include "backend/formats/Format.h"

namespace eltc::formats {

/// The lines that start in a split, as Hadoop finds them: each ends at LF, CRLF or a lone CR, and the first loses its
/// byte order mark.
class Lines {
public:
  explicit Lines(const Split &split);

  /// The line is without its end, and lasts until the next call. False after the last.
  bool next(std::string_view &line);
  /// As many as can last together, and none only after the last. Returns how many.
  size_t next(std::span<std::string_view> lines);
  /// Where the next line starts in the file.
  uint64_t offset() const { return bufferOffset_ + position_; }
  /// The first bytes of the split. It may be called only before `next`.
  std::string_view start() const { return {buffer_.get(), size_}; }

private:
  bool seesLineEnd();
  bool take(std::string_view &line);
  void refill();
  size_t find(char byte) const;

  uint64_t bufferOffset_;
  uint64_t end_;
  std::unique_ptr<ByteStream> bytes_;
  size_t capacity_;
  std::unique_ptr<char[]> buffer_;
  size_t size_ = 0;
  size_t position_ = 0;
  /// Where each was last found, or `size_`. Most files have no CR, and are searched for it once for each buffer.
  size_t lineFeed_ = 0;
  size_t carriageReturn_ = 0;
  bool isDrained_ = false;
};

/// The split that holds all of a text file's lines, however many bytes they decompress to.
inline Split wholeText(const DataFile &file) { return {file, 0, UINT64_MAX}; }

} // namespace eltc::formats
