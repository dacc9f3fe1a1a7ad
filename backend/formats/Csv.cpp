#include "backend/formats/Csv.h"

#include "backend/formats/ScalarText.h"
#include "ir/kernels/Utf8.h"
#include "ir/support/Failure.h"

namespace eltc::formats {
namespace {

std::string markOf(const Layout &layout, std::string_view key, const char *byDefault) {
  std::string mark(firstCharacters(layout.property(key).value_or(byDefault), 1));
  if (mark.empty())
    throw Failure("the property `{}` of `{}` is empty", key, layout.name).help("it takes one character");
  return mark;
}

/// Takes the mark off the text's start, if it stands there.
bool take(std::string_view &text, const std::string &mark) {
  if (text.empty() || text[0] != mark[0] || (mark.size() > 1 && !text.starts_with(mark)))
    return false;
  text.remove_prefix(mark.size());
  return true;
}

class CsvDecoder final : public LineDecoder {
public:
  CsvDecoder(const Layout &layout, std::vector<size_t> columns) : syntax_(layout), columns_(std::move(columns)) {}

  void decode(std::string_view line, Batch columns, size_t row) override {
    size_t count = syntax_.split(validUtf8(line, repaired_), fields_);
    for (size_t target = 0; target < columns.size(); ++target) {
      if (columns_[target] < count)
        columns[target]->set(row, fields_[columns_[target]]);
      else
        columns[target]->setNull(row);
    }
  }

private:
  CsvSyntax syntax_;
  std::vector<size_t> columns_;
  std::vector<std::string> fields_;
  std::string repaired_;
};

class CsvEncoder final : public LineEncoder {
public:
  explicit CsvEncoder(const Layout &layout) : layout_(layout), syntax_(layout) {
    for (const Field &column : layout.columns) {
      if (!column.type.isScalar())
        throw Failure("OpenCSVSerde cannot write column `{}`, which is {}", column.name, column.type);
      scalars_.emplace_back(column.type, TimeZone(layout.timeZone));
    }
    marks_ = syntax_.quote + syntax_.writtenEscape + syntax_.readEscape + "\r\n";
  }

  void encode(ConstBatch columns, size_t row, std::string &line) override {
    for (size_t column = 0; column < scalars_.size(); ++column) {
      if (column > 0)
        line += syntax_.separator;
      if (columns[column]->isNull(row))
        continue;
      text_.clear();
      scalars_[column].print(*columns[column], row, text_);
      bool isPlain = text_.find_first_of(marks_) == std::string::npos;
      line.append(syntax_.quote).append(isPlain ? text_ : escaped(column)).append(syntax_.quote);
    }
  }

private:
  const std::string &escaped(size_t column) {
    if (text_.find_first_of("\r\n") != std::string::npos)
      refuseValue(layout_, column, text_, "holds a line break", "take line breaks out with `regexp_replace`");
    escaped_.clear();
    for (std::string_view rest = text_; !rest.empty(); rest.remove_prefix(1)) {
      if (rest.starts_with(syntax_.quote) || rest.starts_with(syntax_.writtenEscape))
        escaped_ += syntax_.writtenEscape;
      escaped_ += rest[0];
    }
    if (syntax_.split(syntax_.quote + escaped_ + syntax_.quote, fields_) != 1 || fields_[0] != text_)
      refuseValue(layout_, column, text_, "would not be read back as it is",
                  R"(set the SerDe property 'escapeChar' to '\\')");
    return escaped_;
  }

  Layout layout_;
  CsvSyntax syntax_;
  std::vector<ScalarText> scalars_;
  std::string marks_;
  std::string text_;
  std::string escaped_;
  std::vector<std::string> fields_;
};

} // namespace

CsvSyntax::CsvSyntax(const Layout &layout)
    : separator(markOf(layout, "separatorChar", ",")), quote(markOf(layout, "quoteChar", "\"")),
      writtenEscape(markOf(layout, "escapeChar", "\"")), readEscape(writtenEscape == "\"" ? "\\" : writtenEscape) {
  if (separator == quote || separator == readEscape || quote == readEscape)
    throw Failure("'separatorChar', 'quoteChar' and 'escapeChar' of `{}` must differ", layout.name);
}

size_t CsvSyntax::split(std::string_view line, std::vector<std::string> &fields) const {
  size_t count = 0;
  auto startField = [&] {
    fields.resize(std::max(fields.size(), ++count));
    fields[count - 1].clear();
    return &fields[count - 1];
  };
  std::string *field = startField();
  bool isQuoted = false;
  bool isInField = false;
  for (std::string_view rest = line; !rest.empty();) {
    std::string_view before = line.substr(0, line.size() - rest.size());
    bool canEscape = isQuoted || isInField;
    if (take(rest, readEscape)) {
      if (canEscape && take(rest, quote))
        *field += quote;
      else if (canEscape && take(rest, readEscape))
        *field += readEscape;
    } else if (take(rest, quote)) {
      isInField = !isInField;
      if (canEscape && take(rest, quote)) {
        *field += quote;
        continue;
      }
      isQuoted = !isQuoted;
      // A quote amid a field is kept, or drops the blanks before it; but not in a line's first three characters.
      if (rest.empty() || rest.starts_with(separator) || before.ends_with(separator) ||
          firstCharacters(before, 2).size() == before.size())
        continue;
      if (!field->empty() && field->find_first_not_of(" \t\v\f") == std::string::npos)
        field->clear();
      else
        *field += quote;
    } else if (!isQuoted && take(rest, separator)) {
      field = startField();
      isInField = false;
    } else {
      *field += rest[0];
      rest.remove_prefix(1);
      isInField = true;
    }
  }
  return isQuoted || line.empty() ? count - 1 : count;
}

std::unique_ptr<LineDecoder> csvDecoder(const Layout &layout, const std::vector<size_t> &columns) {
  return std::make_unique<CsvDecoder>(layout, columns);
}

std::unique_ptr<LineEncoder> csvEncoder(const Layout &layout) { return std::make_unique<CsvEncoder>(layout); }

} // namespace eltc::formats
