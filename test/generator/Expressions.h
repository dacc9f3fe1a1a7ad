#pragma once

#include "test/generator/Choices.h"

#include <string>

namespace eltc::generator {

/// A type, by the letter that stands for it in a pattern.
enum class Kind : char { Int = 'i', Big = 'b', Text = 's', Flag = 'f' };

const char *typeName(Kind kind);
Kind anyKind(Choices &choices);
/// From so few values that keys meet and rows repeat. Never NULL.
std::string literal(Choices &choices, Kind kind);
/// The same, or now and then a NULL of that type.
std::string literalOrNull(Choices &choices, Kind kind);

struct Field {
  /// As an expression reads it.
  std::string text;
  Kind kind;
};

using Fields = std::vector<Field>;

/// With commas between them.
std::string namesOf(const Fields &fields);

/// Makes expressions over some columns. None can fail, or depends on the order of rows.
class Expressions {
public:
  Expressions(Choices &choices, Fields fields) : choices_(choices), fields_(std::move(fields)) {}

  /// A column, or a literal if there is none of that kind.
  std::string column(Kind kind);
  std::string value(Kind kind, int depth = 2);
  std::string condition() { return value(Kind::Flag, 3); }
  Field aggregate();

  /// In a pattern, `$i` is an expression of that kind, `@i` a column and `#i` a literal. `&` repeats the first of them.
  std::string fill(std::string_view pattern, int depth = 1);

private:
  Choices &choices_;
  Fields fields_;
};

} // namespace eltc::generator
