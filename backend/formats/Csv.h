#pragma once

#include "backend/formats/SerDe.h"

namespace eltc::formats {

/// The lines of OpenCSVSerde, which are those of opencsv 2.3. Each mark is one character.
struct CsvSyntax {
  explicit CsvSyntax(const Layout &layout);

  /// Fills the first of `fields` and returns how many. A field whose quote is not closed is lost.
  size_t split(std::string_view line, std::vector<std::string> &fields) const;

  std::string separator;
  std::string quote;
  /// By default Hive writes with the quote for an escape, and reads with a backslash.
  std::string writtenEscape;
  std::string readEscape;
};

std::unique_ptr<LineDecoder> csvDecoder(const Layout &layout, const std::vector<size_t> &columns);
std::unique_ptr<LineEncoder> csvEncoder(const Layout &layout);

} // namespace eltc::formats
