#pragma once

#include "backend/formats/SerDe.h"
#include "ir/kernels/TimeZone.h"

namespace eltc::formats {

/// JsonSerDe: an object on each line.
std::unique_ptr<LineDecoder> jsonDecoder(const Layout &layout, const std::vector<size_t> &columns);
std::unique_ptr<LineEncoder> jsonEncoder(const Layout &layout);

enum class JsonStyle : uint8_t {
  Table,
  /// With `json.binary.format` set to `rawstring`.
  TableWithRawBinary,
  /// What Hive gives a script, in which only text has quotes, even as a map's key.
  Script,
};

JsonStyle jsonStyleOf(const Layout &layout);
void appendJson(const Vector &vector, size_t row, JsonStyle style, const TimeZone &zone, std::string &json);

} // namespace eltc::formats
