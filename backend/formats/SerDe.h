#pragma once

#include "backend/formats/Format.h"

namespace eltc::formats {

inline constexpr std::string_view scriptInputSerde = "org.apache.hadoop.hive.serde2.DelimitedJSONSerDe";

enum class SerDeKind : uint8_t { Delimited, MultiDelimited, ScriptInput, Csv, Json, Regex };

/// Of a text table. Fails for a SerDe that only Hive has.
SerDeKind serDeKind(const Layout &layout);

/// Turns a line of UTF-8, without its end, into a row.
class LineDecoder {
public:
  virtual ~LineDecoder() = default;
  virtual void decode(std::string_view line, Batch columns, size_t row) = 0;
  /// To the rows from `row` on.
  virtual void decodeAll(std::span<const std::string_view> lines, Batch columns, size_t row) {
    for (std::string_view line : lines)
      decode(line, columns, row++);
  }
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

/// For an encoder: `what` in a value of the column would damage the layout's lines.
[[noreturn]] void refuseValue(const Layout &layout, size_t column, std::string_view value, std::string_view what,
                              std::string_view remedy);

/// As a job spells it, in quotes, and cut short if it is long.
std::string spelled(std::string_view text);

} // namespace eltc::formats
