#pragma once

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>

/// Strings are UTF-8, as in Hadoop's Text, and may hold any bytes. Some of Hive's functions count their characters, and
/// others first make a Java string, whose units are UTF-16.
namespace eltc {

inline bool isAscii(std::string_view text) {
  auto read = [&]<typename Word>(Word word, size_t offset) {
    std::memcpy(&word, text.data() + offset, sizeof word);
    return word;
  };
  // The last word overlaps the one before, which spares a loop over the odd bytes.
  size_t size = text.size();
  uint64_t seen = 0;
  if (size >= 8) {
    seen = read(uint64_t{}, size - 8);
    for (size_t offset = 0; offset + 8 < size; offset += 8)
      seen |= read(uint64_t{}, offset);
  } else if (size >= 4) {
    seen = read(uint32_t{}, 0) | read(uint32_t{}, size - 4);
  } else if (size > 0) {
    seen = static_cast<uint8_t>(text[0] | text[size / 2] | text[size - 1]);
  }
  return (seen & 0x8080808080808080) == 0;
}

inline bool startsCharacter(char byte) { return (byte & 0xC0) != 0x80; }

/// Whether a character that starts with this byte is a surrogate pair in Java.
inline bool startsPair(char byte) { return static_cast<uint8_t>(byte) >= 0xF0; }

inline bool hasPairs(std::string_view text) { return std::ranges::any_of(text, startsPair); }

inline size_t characterCount(std::string_view text) {
  return isAscii(text) ? text.size() : static_cast<size_t>(std::ranges::count_if(text, startsCharacter));
}

/// Removes the first character of a text that is not empty. What is not UTF-8 reads as U+FFFD.
char32_t takeCharacter(std::string_view &text);

void appendCharacter(std::string &text, char32_t character);

/// The first `count` characters, or all there are.
std::string_view firstCharacters(std::string_view text, size_t count);

/// As Java reads it: what is not UTF-8 becomes U+FFFD.
std::u16string toUtf16(std::string_view text);

/// As Java writes it: half a surrogate pair becomes `?`.
std::string toUtf8(std::u16string_view text);

bool isUtf8(std::string_view text);

/// The text itself, or if it is not UTF-8, what Java reads of it, which is then held in `buffer`.
inline std::string_view validUtf8(std::string_view text, std::string &buffer) {
  if (isAscii(text) || isUtf8(text))
    return text;
  return buffer = toUtf8(toUtf16(text));
}

} // namespace eltc
