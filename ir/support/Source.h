#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace eltc {

/// A place as an editor shows it. Both count from 1, and columns count characters.
struct Position {
  uint32_t line = 0;
  uint32_t column = 0;
};

/// The text of one input file, without its byte order mark and with LF line ends.
class SourceFile {
public:
  SourceFile(std::string path, std::string_view text);

  const std::string &path() const { return path_; }
  std::string_view text() const { return text_; }
  Position position(uint32_t offset) const;
  std::string_view line(uint32_t number) const;

private:
  std::string path_;
  std::string text_;
  std::vector<uint32_t> lineStarts_;
};

/// The bytes [begin, end) of a file. A default span is nowhere.
struct Span {
  const SourceFile *file = nullptr;
  uint32_t begin = 0;
  uint32_t end = 0;

  explicit operator bool() const { return file != nullptr; }
  bool operator==(const Span &) const = default;

  Span through(Span last) const { return {file, begin, last.end}; }
  Position start() const { return file->position(begin); }
  std::string_view text() const { return file->text().substr(begin, end - begin); }
};

} // namespace eltc
