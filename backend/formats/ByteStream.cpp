#include "backend/formats/ByteStream.h"

#include "backend/formats/File.h"
#include "ir/support/Failure.h"

#include <bzlib.h>
#include <llvm/Support/Endian.h>
#include <lz4.h>
#include <snappy-c.h>
#include <zlib.h>
#include <zstd.h>

#include <algorithm>
#include <fcntl.h>
#include <span>

namespace eltc::formats {
namespace {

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

/// A compressed file is one or more members, each of which says where it ends.
class Decompressor : public ByteStream {
public:
  explicit Decompressor(const std::string &path) : path_(path), source_(path, 0), buffer_(bufferSize, '\0') {}

  size_t read(char *bytes, size_t length) final {
    size_t done = 0;
    while (done < length) {
      if (input_.empty())
        input_ = {buffer_.data(), source_.read(buffer_.data(), buffer_.size())};
      bool isDrained = input_.empty();
      if (isDrained && !isInMember_)
        break;
      std::span output(bytes + done, std::min(length - done, bufferSize));
      size_t room = output.size();
      isInMember_ = !advance(input_, output);
      done += room - output.size();
      if (isDrained && isInMember_ && output.size() == room)
        throw Failure("cannot decompress `{}`: it ends too soon", path_).help("copy the whole file again");
    }
    return done;
  }

protected:
  /// Takes what it uses off the start of each span, and returns whether a member has ended.
  virtual bool advance(std::span<char> &input, std::span<char> &output) = 0;

  [[noreturn]] void refuse() const {
    throw Failure("cannot decompress `{}`: it is damaged, or not compressed as its extension says", path_);
  }

  /// zlib and bzip2 have streams of one shape.
  template <typename Stream, typename Step>
  static int step(Stream &stream, std::span<char> &input, std::span<char> &output, Step call) {
    stream.next_in = reinterpret_cast<decltype(stream.next_in)>(input.data());
    stream.avail_in = static_cast<unsigned>(input.size());
    stream.next_out = reinterpret_cast<decltype(stream.next_out)>(output.data());
    stream.avail_out = static_cast<unsigned>(output.size());
    int status = call();
    input = input.last(stream.avail_in);
    output = output.last(stream.avail_out);
    return status;
  }

private:
  static constexpr size_t bufferSize = size_t{128} << 10;

  std::string path_;
  PlainStream source_;
  std::string buffer_;
  std::span<char> input_;
  bool isInMember_ = false;
};

class Deflate final : public Decompressor {
public:
  explicit Deflate(const std::string &path) : Decompressor(path) {
    constexpr int gzipOrZlibHeader = 32;
    if (inflateInit2(&stream_, MAX_WBITS + gzipOrZlibHeader) != Z_OK)
      throw std::bad_alloc();
  }
  ~Deflate() override { inflateEnd(&stream_); }

private:
  bool advance(std::span<char> &input, std::span<char> &output) override {
    int status = step(stream_, input, output, [&] { return inflate(&stream_, Z_NO_FLUSH); });
    if (status == Z_STREAM_END)
      inflateReset(&stream_);
    else if (status != Z_OK && status != Z_BUF_ERROR)
      refuse();
    return status == Z_STREAM_END;
  }

  z_stream stream_{};
};

class Bzip2 final : public Decompressor {
public:
  using Decompressor::Decompressor;
  ~Bzip2() override { BZ2_bzDecompressEnd(&stream_); }

private:
  bool advance(std::span<char> &input, std::span<char> &output) override {
    if (stream_.state == nullptr && BZ2_bzDecompressInit(&stream_, 0, 0) != BZ_OK)
      throw std::bad_alloc();
    int status = step(stream_, input, output, [&] { return BZ2_bzDecompress(&stream_); });
    if (status == BZ_STREAM_END)
      BZ2_bzDecompressEnd(&stream_);
    else if (status != BZ_OK)
      refuse();
    return status == BZ_STREAM_END;
  }

  bz_stream stream_{};
};

class Zstandard final : public Decompressor {
public:
  using Decompressor::Decompressor;
  ~Zstandard() override { ZSTD_freeDCtx(context_); }

private:
  bool advance(std::span<char> &input, std::span<char> &output) override {
    ZSTD_inBuffer from{input.data(), input.size(), 0};
    ZSTD_outBuffer to{output.data(), output.size(), 0};
    size_t awaited = ZSTD_decompressStream(context_, &to, &from);
    if (ZSTD_isError(awaited) != 0)
      refuse();
    input = input.subspan(from.pos);
    output = output.subspan(to.pos);
    return awaited == 0;
  }

  ZSTD_DCtx *context_ = ZSTD_createDCtx();
};

/// Hadoop's own framing: a member is its plain length, and then chunks, each after its compressed length.
class Chunked : public Decompressor {
public:
  using Decompressor::Decompressor;

protected:
  /// Returns the length, or a negative number if the chunk is damaged or longer than `plain`.
  virtual int64_t expand(std::string_view chunk, std::span<char> plain) const = 0;

private:
  bool advance(std::span<char> &input, std::span<char> &output) final {
    if (given_ == plain_.size())
      readPiece(input);
    size_t count = plain_.copy(output.data(), output.size(), given_);
    given_ += count;
    output = output.subspan(count);
    return given_ == plain_.size() && awaited_ == 0 && piece_.empty();
  }

  /// A piece is a length or a chunk.
  void readPiece(std::span<char> &input) {
    constexpr uint32_t longestMember = 256U << 20;
    size_t length = chunkLength_ > 0 ? chunkLength_ : sizeof(uint32_t);
    size_t count = std::min(input.size(), length - piece_.size());
    piece_.append(input.data(), count);
    input = input.subspan(count);
    if (piece_.size() < length)
      return;
    if (std::exchange(chunkLength_, 0) > 0) {
      plain_.resize(awaited_);
      int64_t expanded = expand(piece_, plain_);
      if (expanded < 0)
        refuse();
      plain_.resize(expanded);
      awaited_ -= expanded;
      given_ = 0;
    } else if (uint32_t number = llvm::support::endian::read32be(piece_.data()); number <= longestMember) {
      (awaited_ == 0 ? awaited_ : chunkLength_) = number;
    } else {
      refuse();
    }
    piece_.clear();
  }

  std::string piece_;
  size_t chunkLength_ = 0;
  /// The plain bytes of the member that are yet to be expanded.
  size_t awaited_ = 0;
  std::string plain_;
  size_t given_ = 0;
};

class Snappy final : public Chunked {
  using Chunked::Chunked;

  int64_t expand(std::string_view chunk, std::span<char> plain) const override {
    size_t length = plain.size();
    bool isWhole = snappy_uncompress(chunk.data(), chunk.size(), plain.data(), &length) == SNAPPY_OK;
    return isWhole ? static_cast<int64_t>(length) : -1;
  }
};

class Lz4 final : public Chunked {
  using Chunked::Chunked;

  int64_t expand(std::string_view chunk, std::span<char> plain) const override {
    return LZ4_decompress_safe(chunk.data(), plain.data(), static_cast<int>(chunk.size()),
                               static_cast<int>(plain.size()));
  }
};

using Opener = std::unique_ptr<ByteStream> (*)(const std::string &path);

template <typename Codec> std::unique_ptr<ByteStream> open(const std::string &path) {
  return std::make_unique<Codec>(path);
}

std::unique_ptr<ByteStream> refuseLzo(const std::string &path) {
  throw Failure("a local run cannot decompress `{}`", path)
      .help("`hdfs dfs -text` prints it as plain text")
      .onlyLocally();
}

Opener codecOf(std::string_view path) {
  constexpr std::pair<std::string_view, Opener> codecs[] = {
      {".gz", open<Deflate>},    {".deflate", open<Deflate>}, {".bz2", open<Bzip2>}, {".zst", open<Zstandard>},
      {".snappy", open<Snappy>}, {".lz4", open<Lz4>},         {".lzo", refuseLzo},   {".lzo_deflate", refuseLzo},
  };
  for (auto [extension, opener] : codecs)
    if (path.ends_with(extension))
      return opener;
  return nullptr;
}

} // namespace

bool isCompressed(std::string_view path) { return codecOf(path) != nullptr; }

std::unique_ptr<ByteStream> openBytes(const std::string &path, uint64_t offset) {
  Opener codec = codecOf(path);
  return codec != nullptr ? codec(path) : std::make_unique<PlainStream>(path, offset);
}

} // namespace eltc::formats
