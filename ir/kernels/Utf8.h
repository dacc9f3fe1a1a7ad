#pragma once

#include <string>
#include <string_view>

/// Strings are UTF-8, as in Hadoop's Text, and may hold any bytes. Some of Hive's functions count their characters, and
/// others first make a Java string, whose units are UTF-16.
namespace eltc {

bool isAscii(std::string_view text);

inline bool startsCharacter(char byte) { return (byte & 0xC0) != 0x80; }

size_t characterCount(std::string_view text);

/// The first `count` characters, or all there are.
std::string_view firstCharacters(std::string_view text, size_t count);

/// As Java reads it: what is not UTF-8 becomes U+FFFD.
std::u16string toUtf16(std::string_view text);

/// As Java writes it: half a surrogate pair becomes `?`.
std::string toUtf8(std::u16string_view text);

/// The text itself, or if it is not UTF-8, what Java reads of it, which is then held in `buffer`.
std::string_view validUtf8(std::string_view text, std::string &buffer);

} // namespace eltc
