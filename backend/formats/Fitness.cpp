#include "backend/formats/Fitness.h"

#include "backend/formats/Charset.h"
#include "backend/formats/Csv.h"
#include "backend/formats/Delimited.h"
#include "backend/formats/File.h"
#include "backend/formats/Lines.h"
#include "backend/formats/Magic.h"
#include "backend/formats/Text.h"
#include "ir/support/Failure.h"

#include <fmt/ranges.h>
#include <llvm/ADT/StringExtras.h>

#include <algorithm>
#include <set>

namespace eltc::formats {
namespace {

/// What a pass over the file finds.
struct Survey {
  /// The first that is not skipped.
  std::optional<std::string> firstRow;
  bool hasDelimiter = false;
  /// From 1; 0 if all are valid.
  size_t firstInvalidLine = 0;
};

/// Empty for a SerDe that has none.
std::string delimiterOf(const Layout &layout) {
  SerDeKind kind = serDeKind(layout);
  if (kind == SerDeKind::Json || kind == SerDeKind::Regex)
    return "";
  return kind == SerDeKind::Csv ? CsvSyntax(layout).separator : DelimitedSyntax(layout).fieldDelimiter;
}

Survey survey(const Layout &layout, const DataFile &file, const std::string &delimiter, size_t headerLines,
              Progress &progress) {
  Charset charset(layout);
  // A delimiter such as the byte 254 is no UTF-8, and needs to be none.
  bool hasRawDelimiter = delimiter.size() == 1 && !llvm::isASCII(delimiter[0]);
  Survey found;
  Lines lines(wholeText(file));
  std::string copy;
  size_t number = 1;
  for (std::string_view line; lines.next(line); ++number) {
    progress.heedInterrupt();
    if (number == headerLines + 1)
      found.firstRow = charset.decode(line);
    found.hasDelimiter = found.hasDelimiter || charset.decode(line).find(delimiter) != std::string_view::npos;
    if (hasRawDelimiter) {
      std::ranges::replace(copy = line, delimiter[0], ' ');
      line = copy;
    }
    if (found.firstInvalidLine == 0 && !charset.isValid(line))
      found.firstInvalidLine = number;
  }
  return found;
}

/// Of the usual delimiters, the one that comes nearest to giving the row its columns.
std::optional<std::string> likelyDelimiter(llvm::StringRef row, size_t columnCount) {
  std::optional<std::string> best;
  size_t bestMiss = SIZE_MAX;
  for (char candidate : {'\1', '\t', ';', ',', '|'}) {
    size_t fieldCount = row.count(candidate) + 1;
    size_t miss = std::max(fieldCount, columnCount) - std::min(fieldCount, columnCount);
    if (fieldCount > 1 && miss < bestMiss) {
      best = std::string(1, candidate);
      bestMiss = miss;
    }
  }
  return best;
}

/// People write `Order ID` or `"orderId"` for `order_id`.
std::string looseName(llvm::StringRef text) {
  std::string name;
  for (char byte : text)
    if (llvm::isAlnum(byte) || !llvm::isASCII(byte))
      name += llvm::toLower(byte);
  return name;
}

bool holdsColumnNames(llvm::StringRef row, const std::string &delimiter, const std::vector<Field> &columns) {
  std::set<std::string> fields;
  for (llvm::StringRef field : llvm::split(row, delimiter))
    fields.insert(looseName(field));
  fields.erase("");
  size_t named =
      std::ranges::count_if(columns, [&](const Field &each) { return fields.contains(looseName(each.name)); });
  return named == columns.size() || (named > 1 && named == fields.size());
}

std::string delimiterClause(const Layout &layout, const std::string &delimiter) {
  SerDeKind kind = serDeKind(layout);
  if (kind == SerDeKind::Delimited)
    return "row format delimited fields terminated by " + spelled(delimiter);
  return fmt::format("with serdeproperties ('{}' = {})", kind == SerDeKind::Csv ? "separatorChar" : "field.delim",
                     spelled(delimiter));
}

} // namespace

void requireFormat(const Layout &layout, const DataFile &file) {
  if (layout.storage.format != ir::FileFormat::Custom)
    requireFormat(layout, file.path, readFile(file.path, magicLength));
}

void requireFit(const Layout &layout, const DataFile &file, Progress &progress) {
  requireFormat(layout, file);
  if (layout.storage.format != ir::FileFormat::Text)
    return;
  std::string delimiter = delimiterOf(layout);
  size_t headerLines = skippedLines(layout, "skip.header.line.count");
  Survey found = survey(layout, file, delimiter, headerLines, progress);

  std::vector<std::string> faults;
  std::vector<std::string> clauses;
  std::vector<std::string> properties;
  if (found.firstInvalidLine != 0) {
    std::string start = readFile(file.path, 2);
    if (start == "\xFF\xFE" || start == "\xFE\xFF")
      throw Failure("`{}` does not fit `{}`: it is in UTF-16, which Hive cannot read", file.path, layout.name)
          .help("save it as UTF-8");
    if (start == "\x1F\x8B" && !isCompressed(file.path))
      throw Failure("`{}` does not fit `{}`: it is compressed", file.path, layout.name)
          .help("Hive decompresses a file whose name ends in .gz");
    Charset charset(layout);
    faults.push_back(fmt::format("line {} is not valid {}", found.firstInvalidLine, charset.name()));
    properties.push_back(fmt::format("'serialization.encoding' = '{}'", charset.isUtf8() ? "windows-1252" : "UTF-8"));
  }
  if (found.firstRow && !found.hasDelimiter && layout.columns.size() > 1) {
    faults.push_back("no line holds the delimiter " + spelled(delimiter));
    if (std::optional<std::string> likely = likelyDelimiter(*found.firstRow, layout.columns.size())) {
      delimiter = *likely;
      clauses.push_back(delimiterClause(layout, delimiter));
    }
  }
  if (found.firstRow && !delimiter.empty() && holdsColumnNames(*found.firstRow, delimiter, layout.columns)) {
    faults.push_back(fmt::format("line {} holds the column names", headerLines + 1));
    properties.push_back(fmt::format("'skip.header.line.count' = '{}'", headerLines + 1));
  }
  if (faults.empty())
    return;

  Failure failure("`{}` does not fit `{}`: {}", file.path, layout.name, fmt::join(faults, ", and "));
  if (!properties.empty())
    clauses.push_back(fmt::format("tblproperties ({})", fmt::join(properties, ", ")));
  if (clauses.empty())
    throw std::move(failure).help("say what divides its fields: `{}`", delimiterClause(layout, "..."));
  throw std::move(failure).help("declare the table with `{}`{}", fmt::join(clauses, " "),
                                found.firstInvalidLine != 0 ? ", if that is the file's encoding" : "");
}

} // namespace eltc::formats
