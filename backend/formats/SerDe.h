#pragma once

#include "backend/formats/Format.h"

namespace eltc::formats {

/// Turns a line of UTF-8, without its end, into a row.
class LineDecoder {
public:
  virtual ~LineDecoder() = default;
  virtual void decode(std::string_view line, Batch columns, size_t row) = 0;
};

/// Appends a row as a line of UTF-8, without its end. It fails on a value that would not be read back.
class LineEncoder {
public:
  virtual ~LineEncoder() = default;
  virtual void encode(ConstBatch columns, size_t row, std::string &line) = 0;
};

/// Each is for one thread. The decoder is given a vector for each of `columns`, the encoder for all of the layout's.
std::unique_ptr<LineDecoder> lineDecoder(const Layout &layout, const std::vector<size_t> &columns);
std::unique_ptr<LineEncoder> lineEncoder(const Layout &layout);

} // namespace eltc::formats
