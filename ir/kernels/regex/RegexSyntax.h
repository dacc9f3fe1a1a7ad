#pragma once

#include "ir/kernels/regex/Regex.h"

#include <map>

namespace eltc {

/// A Java pattern, spelled so that PCRE2 means the same by it.
struct TranslatedPattern {
  /// For the option UTF.
  std::string text;
  size_t groupCount = 0;
  std::map<std::string, size_t, std::less<>> groupNames;
  /// Whether it asks for half a surrogate pair, which UTF-8 cannot offer.
  bool wantsHalfPairs = false;
};

/// Throws as the constructor of Regex does.
TranslatedPattern translatePattern(std::string_view pattern, RegexOptions options);

/// The members of a PCRE2 class for Java's `\p{name}`; none if it has no equal. Under `(?U)`, POSIX names reach beyond
/// ASCII.
std::optional<std::string> translateProperty(std::string_view name, bool unicodeClasses);

} // namespace eltc
