#pragma once

#include <cstdint>
#include <exception>
#include <string_view>
#include <vector>

namespace eltc::formats {

/// A value in Thrift's compact encoding, which is decoded only as far as it is looked into. What is asked of an absent
/// one is absent, empty or 0. Each method throws `Malformed` for bytes that are no such value.
class ThriftValue {
public:
  struct Malformed : std::exception {};

  static ThriftValue ofStruct(std::string_view bytes) { return {Kind::Struct, bytes}; }

  explicit operator bool() const { return kind_ != Kind::Absent; }
  /// A struct's field, by its number.
  ThriftValue operator[](int field) const;
  std::vector<ThriftValue> items() const;
  int64_t number() const;
  std::string_view text() const;
  std::string_view encoded() const { return bytes_; }

private:
  enum class Kind : uint8_t { Absent, True, False, Byte, Short, Int, Long, Double, Binary, List, Set, Map, Struct };
  class Cursor;

  ThriftValue(Kind kind, std::string_view bytes) : kind_(kind), bytes_(bytes) {}

  Kind kind_;
  std::string_view bytes_;
};

} // namespace eltc::formats
