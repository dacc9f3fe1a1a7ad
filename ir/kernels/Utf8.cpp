#include "ir/kernels/Utf8.h"

#include <simdjson.h>
#include <unicode/utf16.h>
#include <unicode/utf8.h>

namespace eltc {

char32_t takeCharacter(std::string_view &text) {
  size_t length = 0;
  UChar32 character = 0;
  U8_NEXT_OR_FFFD(text, length, text.size(), character);
  // To Java an encoded surrogate is one fault, and to ICU each of its bytes is.
  if (text[0] == '\xED')
    while (length < std::min<size_t>(3, text.size()) && !startsCharacter(text[length]))
      ++length;
  text.remove_prefix(length);
  return static_cast<char32_t>(character);
}

void appendCharacter(std::string &text, char32_t character) {
  char bytes[U8_MAX_LENGTH];
  size_t length = 0;
  U8_APPEND_UNSAFE(bytes, length, U_IS_SURROGATE(character) ? U'?' : character);
  text.append(bytes, length);
}

std::string_view firstCharacters(std::string_view text, size_t count) {
  if (text.size() <= count)
    return text;
  for (size_t end = 0; end < text.size(); ++end)
    if (startsCharacter(text[end]) && count-- == 0)
      return text.substr(0, end);
  return text;
}

std::u16string toUtf16(std::string_view text) {
  std::u16string units(text.size(), u'\0');
  size_t length = 0;
  while (!text.empty()) {
    char32_t character = takeCharacter(text);
    U16_APPEND_UNSAFE(units, length, character);
  }
  units.resize(length);
  return units;
}

std::string toUtf8(std::u16string_view text) {
  std::string bytes;
  bytes.reserve(text.size());
  for (size_t next = 0; next < text.size();) {
    char32_t character = 0;
    U16_NEXT(text, next, text.size(), character);
    appendCharacter(bytes, character);
  }
  return bytes;
}

bool isUtf8(std::string_view text) { return simdjson::validate_utf8(text); }

} // namespace eltc
