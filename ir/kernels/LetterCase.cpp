#include "ir/kernels/LetterCase.h"

#include "ir/kernels/Utf8.h"

#include <unicode/bytestream.h>
#include <unicode/casemap.h>
#include <unicode/uchar.h>

namespace eltc {
namespace {

/// Georgian, for one, had no capitals yet.
bool keepsItsCase(char32_t character, LetterCase wanted) {
  auto code = static_cast<UChar32>(character);
  UChar32 other = wanted == LetterCase::Upper ? u_toupper(code) : u_tolower(code);
  return other != code && !(isKnownToJava(character) && isKnownToJava(other));
}

void appendInCase(std::string &out, std::string_view text, LetterCase wanted) {
  icu::StringByteSink sink(&out);
  UErrorCode status = U_ZERO_ERROR;
  if (wanted == LetterCase::Upper)
    icu::CaseMap::utf8ToUpper("", 0, text, sink, nullptr, status);
  else
    icu::CaseMap::utf8ToLower("", 0, text, sink, nullptr, status);
}

} // namespace

bool isKnownToJava(char32_t character) {
  constexpr char32_t endOfLatin = 0x250;
  if (character < endOfLatin)
    return true;
  UVersionInfo age;
  u_charAge(static_cast<UChar32>(character), age);
  return age[0] != 0 && std::pair<int, int>(age[0], age[1]) <= std::pair(6, 2);
}

char32_t toTitleCase(char32_t character) {
  auto title = static_cast<char32_t>(u_totitle(static_cast<UChar32>(character)));
  return isKnownToJava(character) && isKnownToJava(title) ? title : character;
}

std::string_view changeCase(std::string_view text, LetterCase wanted, std::string &buffer) {
  if (isAscii(text)) {
    if (buffer.size() < text.size())
      buffer.resize(text.size());
    char first = wanted == LetterCase::Upper ? 'a' : 'A';
    std::ranges::transform(text, buffer.data(), [first](char letter) {
      return static_cast<char>(letter ^ (static_cast<uint8_t>(letter - first) < 26 ? 'a' - 'A' : 0));
    });
    return {buffer.data(), text.size()};
  }
  std::string repaired;
  std::string_view rest = validUtf8(text, repaired);
  buffer.clear();
  // Whole runs are changed at once, because a final sigma depends on its neighbours.
  const char *run = rest.data();
  while (!rest.empty()) {
    const char *start = rest.data();
    if (keepsItsCase(takeCharacter(rest), wanted)) {
      appendInCase(buffer, {run, start}, wanted);
      run = rest.data();
      buffer.append(start, run);
    }
  }
  appendInCase(buffer, {run, rest.data()}, wanted);
  return buffer;
}

} // namespace eltc
