#pragma once

#include "ir/kernels/json/Json.h"
#include "ir/types/Type.h"
#include "ir/types/Value.h"

#include <functional>

namespace eltc {

/// Makes typed values of JSON, for `json_read` and JsonSerDe. Scalars bend to any scalar type; shapes must fit.
struct JsonReader {
  bool ignoresUnknownKeys = false;
  /// Whether `_col0` names a struct's first field.
  bool takesNumberedKeys = false;
  /// Whether an array or an object can be read as a string, which then holds its JSON.
  bool printsContainers = false;
  /// Whether a binary is the bytes of a string, rather than Base64.
  bool hasRawBinary = false;
  /// Reads a timestamp of either kind, if it has other forms than the usual.
  std::function<Value(std::string_view text, Type type)> readTimestamp;

  /// Throws a Failure that names the key whose value does not fit.
  Value read(const JsonNode &node, Type type) const;
  Value::Items readFields(const JsonNode &object, std::span<const Field> fields) const;

private:
  Value readMap(const JsonNode &object, Type type) const;
  Value readScalar(const JsonNode &node, Type type) const;
};

} // namespace eltc
