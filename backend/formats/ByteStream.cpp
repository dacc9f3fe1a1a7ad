#include "backend/formats/ByteStream.h"

#include "backend/formats/File.h"
#include "ir/support/Failure.h"

#include <algorithm>
#include <array>
#include <climits>
#include <fcntl.h>
#include <zlib.h>

namespace eltc::formats {
namespace {

bool isDeflated(std::string_view path) { return path.ends_with(".gz") || path.ends_with(".deflate"); }

class PlainStream final : public ByteStream {
public:
  PlainStream(const std::string &path, uint64_t offset) : file_(path, O_RDONLY), offset_(offset) {}

  size_t read(char *bytes, size_t length) override {
    size_t count = file_.readAt(offset_, bytes, length);
    offset_ += count;
    return count;
  }

private:
  File file_;
  uint64_t offset_;
};

/// One or more members in the gzip or the zlib format.
class InflatingStream final : public ByteStream {
public:
  explicit InflatingStream(const std::string &path) : path_(path), source_(path, 0) {
    constexpr int eitherHeader = 32;
    if (inflateInit2(&stream_, MAX_WBITS + eitherHeader) != Z_OK)
      throw std::bad_alloc();
  }
  ~InflatingStream() override { inflateEnd(&stream_); }

  size_t read(char *bytes, size_t length) override {
    size_t done = 0;
    while (done < length && hasInput()) {
      stream_.next_out = reinterpret_cast<Bytef *>(bytes + done);
      stream_.avail_out = static_cast<uInt>(std::min<size_t>(length - done, UINT_MAX));
      int status = inflate(&stream_, Z_NO_FLUSH);
      if (status != Z_OK && status != Z_STREAM_END)
        throw Failure("cannot decompress `{}`: {}", path_, stream_.msg != nullptr ? stream_.msg : zError(status))
            .help("the file is damaged, or not compressed as its extension says");
      done = reinterpret_cast<char *>(stream_.next_out) - bytes;
      isInMember_ = status == Z_OK;
      if (!isInMember_)
        inflateReset(&stream_);
    }
    return done;
  }

private:
  bool hasInput() {
    if (stream_.avail_in == 0) {
      stream_.next_in = reinterpret_cast<Bytef *>(input_.data());
      stream_.avail_in = static_cast<uInt>(source_.read(input_.data(), input_.size()));
    }
    if (stream_.avail_in == 0 && isInMember_)
      throw Failure("cannot decompress `{}`: it ends too soon", path_).help("copy the whole file again");
    return stream_.avail_in > 0;
  }

  std::string path_;
  PlainStream source_;
  z_stream stream_{};
  std::array<char, size_t{64} << 10> input_;
  bool isInMember_ = false;
};

} // namespace

bool isCompressed(std::string_view path) {
  constexpr std::array others{".bz2", ".lz4", ".lzo", ".lzo_deflate", ".snappy", ".zst"};
  return isDeflated(path) || std::ranges::any_of(others, [&](const char *end) { return path.ends_with(end); });
}

std::unique_ptr<ByteStream> openBytes(const std::string &path, uint64_t offset) {
  if (isDeflated(path))
    return std::make_unique<InflatingStream>(path);
  if (isCompressed(path))
    throw Failure("a local run cannot decompress `{}`", path)
        .help("it reads .gz and .deflate; `hdfs dfs -text` prints the others as plain text")
        .onlyLocally();
  return std::make_unique<PlainStream>(path, offset);
}

} // namespace eltc::formats
