#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace eltc {

/// The numbers stand in the order in which Hive widens them.
enum class TypeKind : uint8_t {
  Void, ///< of a bare NULL
  Boolean,
  TinyInt,
  SmallInt,
  Int,
  BigInt,
  Decimal,
  Float,
  Double,
  String,
  Varchar,
  Char,
  Binary,
  Date,
  Timestamp,
  TimestampLocalTZ,
  IntervalYearMonth,
  IntervalDayTime,
  Array,
  Map,
  Struct,
  Union,
};

struct Field;

/// One of Hive's types. Types are interned for the life of the process, so a Type is a pointer, and equal by address.
class Type {
public:
  static constexpr int maxPrecision = 38;
  static constexpr int maxCharLength = 255;
  static constexpr int maxVarcharLength = 65535;

  /// No type: what is left where binding failed.
  Type() = default;
  /// A type without arguments: `Type t = TypeKind::Int`.
  Type(TypeKind kind);

  static Type decimal(int precision, int scale);
  static Type varchar(int length);
  static Type fixedChar(int length);
  static Type array(Type element);
  static Type map(Type key, Type value);
  static Type structOf(std::vector<Field> fields);
  static Type unionOf(const std::vector<Type> &alternatives);
  /// Reads what `str()` writes.
  static std::optional<Type> parse(std::string_view text);

  explicit operator bool() const { return info_ != nullptr; }
  bool operator==(const Type &) const = default;

  TypeKind kind() const;
  /// Hive's spelling: `map<string,decimal(10,2)>`.
  const std::string &str() const;

  int precision() const;
  int scale() const;
  int length() const;
  /// Of an array. That of a map is its entry, `struct<key:K,value:V>`.
  Type element() const;
  Type key() const;
  Type value() const;
  /// Of a struct. Those of a union are its alternatives, named by their tags.
  std::span<const Field> fields() const;

  bool is(TypeKind other) const { return kind() == other; }
  bool isInteger() const { return within(TypeKind::TinyInt, TypeKind::BigInt); }
  bool isFloating() const { return within(TypeKind::Float, TypeKind::Double); }
  bool isNumber() const { return within(TypeKind::TinyInt, TypeKind::Double); }
  bool isText() const { return within(TypeKind::String, TypeKind::Char); }
  bool isTemporal() const { return within(TypeKind::Date, TypeKind::TimestampLocalTZ); }
  bool isInterval() const { return within(TypeKind::IntervalYearMonth, TypeKind::IntervalDayTime); }
  bool isScalar() const { return kind() < TypeKind::Array; }

private:
  struct Info;

  explicit Type(const Info *info) : info_(info) {}
  static Type intern(Info info);
  bool within(TypeKind first, TypeKind last) const { return first <= kind() && kind() <= last; }

  const Info *info_ = nullptr;
};

struct Field {
  std::string name;
  Type type;
};

inline std::string_view format_as(Type type) { return type.str(); }

} // namespace eltc
