#include "backend/hiveql/functions/Patterns.h"

#include <fmt/format.h>
#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

#include <array>
#include <map>
#include <vector>

namespace eltc::hiveql {
namespace {

/// A run of one letter, or text as it is written, with any quotes.
struct Piece {
  std::string_view text;
  bool isField;
};

std::vector<Piece> piecesOf(std::string_view pattern) {
  std::vector<Piece> pieces;
  while (!pattern.empty()) {
    char first = pattern[0];
    size_t length = llvm::isAlpha(first) ? pattern.find_first_not_of(first)
                    : first == '\''      ? std::min(pattern.find('\'', 1), pattern.size()) + 1
                                         : 1;
    pieces.push_back({pattern.substr(0, length), llvm::isAlpha(first)});
    pattern.remove_prefix(pieces.back().text.size());
  }
  return pieces;
}

bool marksOption(const Piece &piece) { return piece.text == "[" || piece.text == "]"; }

struct ReadField {
  std::string_view letters;
  std::string_view regex;
  /// What the ISO form has before its text.
  std::string_view prefix;
};

constexpr auto readFields = std::to_array<ReadField>({
    {"yyyy", R"(((?!0000)\d{4}))"},
    {"uuuu", R"((\d{4}))"},
    {"yy", R"((\d\d))", "20"},
    {"MMM", "(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)"},
    {"MM", "(0[1-9]|1[0-2])"},
    {"M", "0*([1-9]|1[0-2])"},
    {"dd", R"((0[1-9]|[12]\d|3[01]))"},
    {"d", R"(0*([1-9]|[12]\d|3[01]))"},
    {"HH", R"(([01]\d|2[0-3]))"},
    {"H", R"(0*(1?\d|2[0-3]))"},
    {"mm", R"(([0-5]\d))"},
    {"m", R"(0*([1-5]?\d))"},
    {"ss", R"(([0-5]\d))"},
    {"s", R"(0*([1-5]?\d))"},
});

std::string literalRegex(std::string_view written) {
  std::string regex;
  for (char character : written == "''" ? llvm::StringRef("'") : llvm::StringRef(written).trim('\''))
    regex += std::string_view(R"(\.^$|?*+()[]{})").find(character) != written.npos ? std::string{'\\', character}
                                                                                   : std::string{character};
  return regex;
}

} // namespace

std::optional<std::string> simplePattern(std::string_view pattern) {
  constexpr std::string_view alike = "G y yy yyy yyyy Y YY YYYY M MM MMM MMMM w ww W d dd D DDD E EE EEE EEEE a "
                                     "H HH k kk K KK h hh m mm s ss SSS Z ZZ ZZZ XX XXX";
  std::string simple;
  for (const Piece &piece : piecesOf(pattern)) {
    if (piece.text == "uuuu" || piece.text == "uu")
      simple.append(piece.text.size(), 'y');
    else if (piece.isField && !llvm::is_contained(llvm::split(alike, ' '), llvm::StringRef(piece.text)))
      return std::nullopt;
    else if (!marksOption(piece))
      simple += piece.text;
  }
  return simple;
}

std::optional<PatternReader> readerOf(std::string_view pattern) {
  std::string regex = "(?i)^";
  std::map<char, std::string> parts;
  bool namesMonth = false;
  for (const Piece &piece : piecesOf(pattern)) {
    const auto *field = std::ranges::find(readFields, piece.text, &ReadField::letters);
    if (!piece.isField && !marksOption(piece)) {
      regex += literalRegex(piece.text);
    } else if (piece.text[0] == 'S') {
      regex += fmt::format(R"(\d{{{}}})", piece.text.size());
    } else if (field != readFields.end() && parts
                                                .emplace(piece.text[0] == 'u' ? 'y' : piece.text[0],
                                                         fmt::format("{}${}", field->prefix, parts.size() + 1))
                                                .second) {
      regex += field->regex;
      namesMonth |= piece.text == "MMM";
    } else {
      return std::nullopt;
    }
  }
  // Without the larger unit, a smaller one is dropped.
  bool isWhole = parts.contains('y') && parts.contains('M') && parts.contains('d') &&
                 (parts.contains('H') || !parts.contains('m')) && (parts.contains('m') || !parts.contains('s'));
  if (!isWhole)
    return std::nullopt;
  for (char unit : {'H', 'm', 's'})
    parts.try_emplace(unit, "00");
  return PatternReader{
      regex + R"(\z)",
      fmt::format("{}-{}-{} {}:{}:{}", parts['y'], parts['M'], parts['d'], parts['H'], parts['m'], parts['s']),
      namesMonth};
}

} // namespace eltc::hiveql
