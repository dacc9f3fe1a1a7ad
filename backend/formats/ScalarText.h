#pragma once

#include "backend/formats/Layout.h"
#include "ir/kernels/TimeZone.h"
#include "ir/kernels/Vector.h"

namespace eltc::formats {

/// The scalars of one type, as LazySimpleSerDe spells them. Escapes and the NULL marker are the caller's.
class ScalarText {
public:
  explicit ScalarText(Type type, TimeZone zone = {}) : type_(type), kind_(type.kind()), zone_(std::move(zone)) {}
  /// For reading a table, whose properties have a say.
  ScalarText(Type type, const Layout &layout);

  /// What does not spell a value of the type is NULL.
  void parse(std::string_view text, Vector &vector, size_t row) const;
  Value parse(std::string_view text) const;

  /// To the rows from `row` on, and much faster.
  void parseAll(std::span<const std::string_view> texts, std::string_view nullMarker, Vector &vector, size_t row) const;
  /// Appends a row that is not NULL.
  void print(const Vector &vector, size_t row, std::string &text) const;

private:
  template <typename Store> void parseInto(std::string_view text, Store store) const;

  Type type_;
  TypeKind kind_;
  TimeZone zone_;
  /// Whether `t`, `f`, `1` and `0` are booleans.
  bool takesShortBooleans_ = false;
};

/// As a char or a varchar holds it: cut to its length, and a char without its trailing blanks.
std::string_view fitText(std::string_view text, Type type);

/// As Java's decoder takes it, with or without padding.
std::optional<std::string> fromBase64(std::string_view text);

} // namespace eltc::formats
