#include "backend/formats/Lines.h"

#include <algorithm>

namespace eltc::formats {
namespace {

constexpr std::string_view byteOrderMark = "\xEF\xBB\xBF";

} // namespace

// A split that starts within the file reads from a byte earlier, and drops the line that this byte belongs to.
Lines::Lines(const Split &split)
    : bufferOffset_(split.begin > 0 ? split.begin - 1 : 0), end_(split.end),
      bytes_(openBytes(split.file.path, bufferOffset_)),
      capacity_(std::clamp<uint64_t>(split.file.size + 1, 4096, size_t{256} << 10)),
      buffer_(std::make_unique_for_overwrite<char[]>(capacity_)) {
  refill();
  if (std::string_view earlier; split.begin > 0) {
    next(earlier);
  } else if (start().starts_with(byteOrderMark)) {
    // The first line belongs to the first split, however short that is.
    position_ = byteOrderMark.size();
    end_ = std::max<uint64_t>(end_, position_ + 1);
  }
}

bool Lines::next(std::string_view &line) {
  while (offset() < end_ && !seesLineEnd())
    refill();
  return take(line);
}

size_t Lines::next(std::span<std::string_view> lines) {
  size_t count = next(lines[0]) ? 1 : 0;
  while (count < lines.size() && seesLineEnd() && take(lines[count]))
    ++count;
  return count;
}

bool Lines::seesLineEnd() {
  if (lineFeed_ < position_)
    lineFeed_ = find('\n');
  if (carriageReturn_ < position_)
    carriageReturn_ = find('\r');
  // The byte after a CR must be in sight too.
  return std::min(lineFeed_, carriageReturn_) + 1 < size_ || isDrained_;
}

bool Lines::take(std::string_view &line) {
  if (offset() >= end_ || position_ == size_)
    return false;
  size_t lineEnd = std::min(lineFeed_, carriageReturn_);
  line = {buffer_.get() + position_, lineEnd - position_};
  position_ = std::min(size_, lineEnd + (lineFeed_ == lineEnd + 1 ? 2 : 1));
  return true;
}

void Lines::refill() {
  size_t kept = size_ - position_;
  if (kept > capacity_ / 2) {
    capacity_ *= 2;
    auto larger = std::make_unique_for_overwrite<char[]>(capacity_);
    std::memcpy(larger.get(), buffer_.get() + position_, kept);
    buffer_ = std::move(larger);
  } else {
    std::memmove(buffer_.get(), buffer_.get() + position_, kept);
  }
  bufferOffset_ += position_;
  position_ = 0;
  size_ = kept + bytes_->read(buffer_.get() + kept, capacity_ - kept);
  isDrained_ = size_ < capacity_;
  lineFeed_ = find('\n');
  carriageReturn_ = find('\r');
}

size_t Lines::find(char byte) const { return std::min(size_, start().find(byte, position_)); }

} // namespace eltc::formats
