#pragma once

#include "backend/formats/ScalarText.h"
#include "backend/formats/SerDe.h"

namespace eltc::formats {

/// The lines of LazySimpleSerDe and its kin.
struct DelimitedSyntax {
  explicit DelimitedSyntax(const Layout &layout);

  /// Where the first separator that is not escaped stands, or the text's length.
  size_t find(std::string_view text, char separator) const {
    if (!escape)
      return std::min(text.find(separator), text.size());
    size_t index = 0;
    while (index < text.size() && text[index] != separator)
      index += text[index] == *escape && index + 1 < text.size() ? 2 : 1;
    return index;
  }

  /// Where the line's first field ends.
  size_t findFieldEnd(std::string_view line) const {
    return isMultiDelimited ? std::min(line.find(fieldDelimiter), line.size()) : find(line, fieldDelimiter[0]);
  }

  bool isMultiDelimited;
  /// One byte, unless it is multi-delimited.
  std::string fieldDelimiter;
  /// A byte for each level of nesting, the row's first.
  std::string separators;
  std::string nullMarker;
  std::optional<char> escape;
  bool escapesLineBreaks;
  bool lastColumnTakesRest;
};

/// The values of one type at one level of nesting.
struct DelimitedShape {
  DelimitedShape(Type type, size_t level, const DelimitedSyntax &syntax, const Layout &layout);

  TypeKind kind;
  bool isText;
  ScalarText scalar;
  /// Between its elements, entries or fields, or after a union's tag.
  char separator = 0;
  /// Of the vectors below it, so a map's is its entry, a struct that the next level's separator divides.
  std::vector<DelimitedShape> children;
};

std::unique_ptr<LineDecoder> delimitedDecoder(const Layout &layout, const std::vector<size_t> &columns);
std::unique_ptr<LineEncoder> delimitedEncoder(const Layout &layout);

} // namespace eltc::formats
