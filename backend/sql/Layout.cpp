#include "backend/sql/Layout.h"

#include <fmt/ranges.h>
#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

#include <algorithm>

namespace eltc::sql {
namespace {

bool fitsOneLine(std::string_view text) { return text.size() <= lineWidth && text.find('\n') == text.npos; }

bool isBareName(std::string_view item) { return item.find_first_of(" (") == item.npos; }

} // namespace

std::string hanging(std::string_view text) { return llvm::join(llvm::split(text, '\n'), "\n  "); }

std::string parenthesized(std::string_view text) {
  // Beyond this depth, more indentation shows nothing, and would soon be most of the text.
  static const std::string deepest = "\n" + std::string(lineWidth, ' ');
  return "(\n  " + (text.find(deepest) == text.npos ? hanging(text) : std::string(text)) + "\n)";
}

std::string listClause(std::string_view keyword, std::span<const std::string> items) {
  std::string text = fmt::format("{} {}", keyword, fmt::join(items, ", "));
  if (fitsOneLine(text))
    return text;
  // Bare names fill their lines. Anything else is easier to read on a line of its own.
  bool fills = std::ranges::all_of(items, isBareName);
  text = keyword;
  size_t lineStart = 0;
  for (const std::string &item : items) {
    if (lineStart != 0)
      text += ',';
    if (lineStart == 0 || !fills || text.size() - lineStart + item.size() > lineWidth) {
      lineStart = text.size();
      text += "\n ";
    }
    text += ' ' + hanging(item);
  }
  return text;
}

std::string conditionClause(std::string_view keyword, std::span<const Sql> terms) {
  std::vector<std::string> parts;
  for (const Sql &term : terms)
    parts.push_back(terms.size() == 1 ? term.text : term.above(Precedence::And));
  std::string text = fmt::format("{} {}", keyword, fmt::join(parts, " AND "));
  return fitsOneLine(text) ? text : hanging(fmt::format("{} {}", keyword, fmt::join(parts, "\nAND ")));
}

std::string claimName(std::string_view wanted, Names &taken) {
  std::string stem;
  for (char character : wanted)
    stem += llvm::isAlnum(character) ? llvm::toLower(character) : '_';
  // Hive keeps names like `_c0` and `_col1` for itself.
  if (stem.empty() || stem.starts_with("_c"))
    stem.insert(0, "c");
  std::string name = stem;
  for (size_t number = 2; llvm::is_contained(taken, name); ++number)
    name = fmt::format("{}_{}", stem, number);
  return taken.emplace_back(std::move(name));
}

Names distinctNames(const ir::Columns &columns, Names taken) {
  Names names;
  names.reserve(columns.size());
  for (ir::ColumnId column : columns)
    names.push_back(claimName(column->name, taken));
  return names;
}

} // namespace eltc::sql
