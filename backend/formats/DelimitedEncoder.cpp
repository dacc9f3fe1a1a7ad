#include "backend/formats/Delimited.h"

#include "backend/formats/Json.h"

#include <fmt/format.h>

#include <algorithm>

namespace eltc::formats {
namespace {

/// Without the properties that only concern reading.
Layout forWriting(Layout layout) {
  layout.properties.erase("timestamp.formats");
  layout.storage.serdeProperties.erase("timestamp.formats");
  return layout;
}

class DelimitedEncoder final : public LineEncoder {
public:
  explicit DelimitedEncoder(const Layout &layout)
      : layout_(forWriting(layout)), syntax_(layout), isForScript_(serDeKind(layout) == SerDeKind::ScriptInput),
        zone_(layout.timeZone) {
    for (const Field &column : layout.columns)
      shapes_.emplace_back(column.type, 1, syntax_, layout_);
    if (syntax_.escape)
      needsEscape_ = syntax_.separators + *syntax_.escape + (syntax_.escapesLineBreaks ? "\r\n" : "");
  }

  void encode(ConstBatch columns, size_t row, std::string &line) override {
    for (column_ = 0; column_ < shapes_.size(); ++column_) {
      if (column_ > 0)
        line += syntax_.fieldDelimiter;
      const Vector &vector = *columns[column_];
      const DelimitedShape &shape = shapes_[column_];
      size_t start = line.size();
      if (isForScript_ && !vector.isNull(row) && (!shape.children.empty() || shape.kind == TypeKind::Binary))
        appendJson(vector, row, JsonStyle::Script, zone_, line);
      else
        append(vector, row, shape, line);
      if (!isForScript_)
        checkField(std::string_view(line).substr(start));
    }
  }

private:
  void append(const Vector &vector, size_t row, const DelimitedShape &shape, std::string &line) {
    if (vector.isNull(row) || shape.kind == TypeKind::Void) {
      line += syntax_.nullMarker;
      return;
    }
    switch (shape.kind) {
    case TypeKind::Array:
    case TypeKind::Map:
      return appendList(vector, row, shape, line);
    case TypeKind::Struct:
      return appendFields(vector, row, shape, syntax_.lastColumnTakesRest, line);
    case TypeKind::Union: {
      size_t choice = static_cast<uint8_t>(vector.child(0).get<int8_t>(row)) + 1;
      line += std::to_string(choice - 1) + shape.separator;
      return append(vector.child(choice), row, shape.children[choice], line);
    }
    default:
      return appendScalar(vector, row, shape, line);
    }
  }

  void appendList(const Vector &vector, size_t row, const DelimitedShape &shape, std::string &line) {
    auto [offset, length] = vector.get<ListSlot>(row);
    for (size_t index = 0; index < length; ++index) {
      if (index > 0)
        line += shape.separator;
      size_t start = line.size();
      if (shape.kind == TypeKind::Map)
        appendFields(vector.child(0), offset + index, shape.children[0], true, line);
      else
        append(vector.child(0), offset + index, shape.children[0], line);
      checkPart(std::string_view(line).substr(start), shape.separator);
    }
  }

  void appendFields(const Vector &vector, size_t row, const DelimitedShape &shape, bool lastTakesRest,
                    std::string &line) {
    for (size_t index = 0; index < shape.children.size(); ++index) {
      if (index > 0)
        line += shape.separator;
      size_t start = line.size();
      append(vector.child(index), row, shape.children[index], line);
      if (!lastTakesRest || index + 1 < shape.children.size())
        checkPart(std::string_view(line).substr(start), shape.separator);
    }
  }

  void appendScalar(const Vector &vector, size_t row, const DelimitedShape &shape, std::string &line) {
    size_t start = line.size();
    shape.scalar.print(vector, row, line);
    if (!shape.isText || isForScript_)
      return;
    if (syntax_.escape && line.find_first_of(needsEscape_, start) != std::string::npos)
      escapeFrom(start, *syntax_.escape, line);
    // A marker of the table's own choice, such as '', is meant to swallow its likes.
    if (std::string_view(line).substr(start) == "\\N" && syntax_.nullMarker == "\\N")
      refuseValue(layout_, column_, "\\N", "would be read as NULL", escapeRemedy);
  }

  void escapeFrom(size_t start, char escape, std::string &line) const {
    std::string text = line.substr(start);
    line.resize(start);
    for (char byte : text) {
      if (needsEscape_.find(byte) == std::string::npos)
        line += byte;
      else if (byte == '\n' || byte == '\r')
        line += {escape, byte == '\n' ? 'n' : 'r'};
      else
        line += {escape, byte};
    }
  }

  void checkPart(std::string_view text, char separator) const {
    if (syntax_.find(text, separator) < text.size())
      refuseDelimiter(text, {&separator, 1});
  }

  void checkField(std::string_view text) const {
    char first = syntax_.fieldDelimiter[0];
    if (std::ranges::none_of(text, [first](char byte) { return byte == first || byte == '\n' || byte == '\r'; }))
      return;
    if (text.find_first_of("\r\n") != std::string_view::npos)
      refuseValue(layout_, column_, text, "holds a line break",
                  fmt::format("{} and set the property 'serialization.escape.crlf' to 'true'", escapeRemedy));
    bool isLast = column_ + 1 == shapes_.size();
    // The end of a value and the start of a long delimiter may make a delimiter together.
    std::string followed = std::string(text) + (isLast ? "" : syntax_.fieldDelimiter);
    if (syntax_.findFieldEnd(followed) < text.size() && !(isLast && syntax_.lastColumnTakesRest))
      refuseDelimiter(text, syntax_.fieldDelimiter);
  }

  [[noreturn]] void refuseDelimiter(std::string_view text, std::string_view delimiter) const {
    bool canEscape = !syntax_.escape && !syntax_.isMultiDelimited && shapes_[column_].kind >= TypeKind::String &&
                     !layout_.columns[column_].type.isTemporal();
    refuseValue(layout_, column_, text, "holds the delimiter " + spelled(delimiter),
                canEscape ? escapeRemedy : "choose another delimiter");
  }

  static constexpr std::string_view escapeRemedy = R"(add `escaped by '\\'` after `fields terminated by`)";

  Layout layout_;
  DelimitedSyntax syntax_;
  /// A script is given whatever Hive would give it.
  bool isForScript_;
  TimeZone zone_;
  std::vector<DelimitedShape> shapes_;
  std::string needsEscape_;
  size_t column_ = 0;
};

} // namespace

std::unique_ptr<LineEncoder> delimitedEncoder(const Layout &layout) {
  return std::make_unique<DelimitedEncoder>(layout);
}

} // namespace eltc::formats
