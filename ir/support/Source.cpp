#include "ir/support/Source.h"

#include <algorithm>

namespace eltc {

SourceFile::SourceFile(std::string path, std::string_view text) : path_(std::move(path)), lineStarts_{0} {
  constexpr std::string_view byteOrderMark = "\xEF\xBB\xBF";
  if (text.starts_with(byteOrderMark))
    text.remove_prefix(byteOrderMark.size());
  text_.reserve(text.size());
  for (size_t i = 0; i < text.size(); ++i) {
    if (text.substr(i).starts_with("\r\n"))
      continue;
    text_ += text[i] == '\r' ? '\n' : text[i];
    if (text_.back() == '\n')
      lineStarts_.push_back(static_cast<uint32_t>(text_.size()));
  }
}

Position SourceFile::position(uint32_t offset) const {
  auto next = std::ranges::upper_bound(lineStarts_, offset);
  std::string_view before = text().substr(next[-1], offset - next[-1]);
  auto characters = std::ranges::count_if(before, [](char byte) { return (byte & 0xC0) != 0x80; });
  return {static_cast<uint32_t>(next - lineStarts_.begin()), static_cast<uint32_t>(characters + 1)};
}

std::string_view SourceFile::line(uint32_t number) const {
  std::string_view rest = text().substr(lineStarts_[number - 1]);
  return rest.substr(0, rest.find('\n'));
}

} // namespace eltc
