#include "backend/formats/File.h"

#include "ir/support/Failure.h"

#include <algorithm>
#include <cerrno>
#include <fcntl.h>
#include <system_error>
#include <unistd.h>
#include <utility>

namespace eltc::formats {
namespace {

constexpr size_t blockSize = size_t{64} << 10;

} // namespace

void failOn(std::string_view action, const std::string &path) {
  throw Failure("cannot {} `{}`: {}", action, path, std::generic_category().message(errno));
}

File::File(std::string path, int flags)
    : path_(std::move(path)), descriptor_(::open(path_.c_str(), flags | O_CLOEXEC, 0666)) {
  if (descriptor_ < 0)
    failOn((flags & O_CREAT) != 0 ? "write" : "read", path_);
}

File::~File() {
  if (descriptor_ >= 0)
    ::close(descriptor_);
}

size_t File::readAt(uint64_t offset, char *bytes, size_t length) const {
  size_t done = 0;
  while (done < length) {
    ssize_t count = ::pread(descriptor_, bytes + done, length - done, static_cast<off_t>(offset + done));
    if (count == 0)
      break;
    if (count > 0)
      done += count;
    else if (errno != EINTR)
      failOn("read", path_);
  }
  return done;
}

void File::write(std::string_view bytes) {
  while (!bytes.empty()) {
    ssize_t count = ::write(descriptor_, bytes.data(), bytes.size());
    if (count >= 0)
      bytes.remove_prefix(count);
    else if (errno != EINTR)
      failOn("write", path_);
  }
}

void File::close() {
  if (::close(std::exchange(descriptor_, -1)) != 0)
    failOn("write", path_);
}

std::string readFile(const std::string &path, size_t limit) {
  File file(path, O_RDONLY);
  std::string text;
  for (bool isFull = true; isFull && text.size() < limit;) {
    size_t known = text.size();
    size_t wanted = std::min(std::max<size_t>(known, 4096), limit - known);
    text.resize(known + wanted);
    size_t count = file.readAt(known, text.data() + known, wanted);
    text.resize(known + count);
    isFull = count == wanted;
  }
  return text;
}

void appendToFile(const std::string &path, std::string_view bytes) {
  File file(path, O_WRONLY | O_CREAT | O_APPEND | O_NOFOLLOW);
  file.write(bytes);
  file.close();
}

void copyFile(const std::string &from, const std::string &to, Progress &progress) {
  File source(from, O_RDONLY);
  File target(to, O_WRONLY | O_CREAT | O_EXCL);
  std::string block(4 * blockSize, '\0');
  uint64_t offset = 0;
  while (size_t count = source.readAt(offset, block.data(), block.size())) {
    offset += count;
    target.write({block.data(), count});
    progress.advance(count);
  }
  target.close();
}

void FileAppender::write(std::string_view bytes) {
  pending_ += bytes;
  if (pending_.size() >= blockSize)
    flush();
}

void FileAppender::flush() {
  appendToFile(path_, pending_);
  pending_.clear();
}

} // namespace eltc::formats
