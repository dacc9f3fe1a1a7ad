#pragma once

#include <string>
#include <string_view>

namespace eltc {

enum class LetterCase : bool { Lower, Upper };

/// Java 8's `toLowerCase` or `toUpperCase`. The result is held in `buffer`.
std::string_view changeCase(std::string_view text, LetterCase wanted, std::string &buffer);

/// Java 8's `Character.toTitleCase`.
char32_t toTitleCase(char32_t character);

/// Whether Java 8 has the character at all. It knows Unicode 6.2.
bool isKnownToJava(char32_t character);

} // namespace eltc
