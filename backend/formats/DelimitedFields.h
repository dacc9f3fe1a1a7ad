#pragma once

#include "backend/formats/Delimited.h"

namespace eltc::formats {

/// Cuts lines into the fields of some columns. A field that a line lacks is given as the NULL marker.
class DelimitedFields {
public:
  DelimitedFields(const Layout &layout, std::vector<size_t> columns);

  void split(std::span<const std::string_view> lines);
  /// For each of the latest lines, its field for the column that has this place among those asked for.
  std::span<const std::string_view> of(size_t index) const {
    return std::span(texts_).subspan(index * lineCount_, lineCount_);
  }

private:
  size_t findPlainStarts(std::string_view line);
  size_t findStarts(std::string_view line);

  DelimitedSyntax syntax_;
  std::vector<size_t> columns_;
  /// Up to the last that is asked for.
  size_t fieldCount_ = 0;
  /// Whether that one takes the rest of the line.
  bool lastTakesRest_ = false;
  /// Of a line's fields, and of one more, as if a delimiter ended the line.
  std::vector<size_t> starts_;
  std::vector<std::string_view> texts_;
  size_t lineCount_ = 0;
};

} // namespace eltc::formats
