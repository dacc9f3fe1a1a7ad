#include "backend/formats/RegexDecoder.h"

#include "backend/formats/ScalarText.h"
#include "ir/kernels/Utf8.h"
#include "ir/kernels/regex/Regex.h"
#include "ir/support/Failure.h"

#include <llvm/ADT/StringRef.h>

namespace eltc::formats {
namespace {

Regex regexOf(const Layout &layout) {
  std::optional<std::string> pattern = layout.property("input.regex");
  if (!pattern)
    throw Failure("`{}` has no pattern", layout.name).help("RegexSerDe needs the property 'input.regex'");
  Regex regex(*pattern,
              {.wholeText = true, .dotAll = true, .ignoreCase = layout.isTrue("input.regex.case.insensitive")});
  if (regex.groupCount() != layout.columns.size())
    throw Failure("`{}` has {} columns, but the groups of its 'input.regex' number {}", layout.name,
                  layout.columns.size(), regex.groupCount())
        .help("write `(?:...)` for a group that is not a column");
  for (const Field &column : layout.columns)
    if (!column.type.isScalar() || column.type.is(TypeKind::Binary))
      throw Failure("RegexSerDe cannot read column `{}` of `{}`, which is {}", column.name, layout.name, column.type);
  return regex;
}

class RegexDecoder final : public LineDecoder {
public:
  RegexDecoder(const Layout &layout, const std::vector<size_t> &columns) : regex_(regexOf(layout)), columns_(columns) {
    for (size_t column : columns)
      scalars_.emplace_back(layout.columns[column].type, TimeZone(layout.timeZone));
  }

  void decode(std::string_view line, Batch columns, size_t row) override {
    bool matches = regex_.find(validUtf8(line, repaired_));
    for (size_t target = 0; target < columns.size(); ++target) {
      Vector &vector = *columns[target];
      std::optional<std::string_view> text = matches ? regex_.group(columns_[target] + 1) : std::nullopt;
      // These two are read by Java's `valueOf`.
      if (matches && vector.type().is(TypeKind::Boolean))
        vector.set(row, llvm::StringRef(text.value_or("")).equals_insensitive("true"));
      else if (!text || (vector.type().isInteger() && text->find('.') != std::string_view::npos))
        vector.setNull(row);
      else
        scalars_[target].parse(*text, vector, row);
    }
  }

private:
  Regex regex_;
  std::vector<size_t> columns_;
  std::vector<ScalarText> scalars_;
  std::string repaired_;
};

} // namespace

std::unique_ptr<LineDecoder> regexDecoder(const Layout &layout, const std::vector<size_t> &columns) {
  return std::make_unique<RegexDecoder>(layout, columns);
}

} // namespace eltc::formats
