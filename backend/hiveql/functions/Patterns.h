#pragma once

#include <optional>
#include <string>
#include <string_view>

// What Hive 4's date patterns can become in the versions whose patterns are those of Java's SimpleDateFormat.

namespace eltc::hiveql {

/// The pattern that prints the same there, if there is one.
std::optional<std::string> simplePattern(std::string_view pattern);

/// A regular expression that matches just the text that a pattern reads.
struct PatternReader {
  std::string regex;
  /// Turns a match into `yyyy-MM-dd HH:mm:ss`, though its day may be past the end of its month.
  std::string replacement;
  /// Whether that has `MMM` for its month.
  bool namesMonth = false;
};

/// Only for a pattern of a whole date and perhaps a time, in numbers or with a short name for the month.
std::optional<PatternReader> readerOf(std::string_view pattern);

} // namespace eltc::hiveql
