#include "backend/formats/Delimited.h"
#include "backend/formats/DelimitedFields.h"
#include "ir/kernels/NumberText.h"
#include "ir/kernels/Utf8.h"

#include <set>

namespace eltc::formats {
namespace {

class DelimitedDecoder final : public LineDecoder {
public:
  DelimitedDecoder(const Layout &layout, const std::vector<size_t> &columns)
      : syntax_(layout), fields_(layout, columns) {
    for (size_t column : columns)
      shapes_.emplace_back(layout.columns[column].type, 1, syntax_, layout);
  }

  void decode(std::string_view line, Batch columns, size_t row) override {
    // MultiDelimitSerDe makes a Java string of the line.
    if (syntax_.isMultiDelimited)
      line = validUtf8(line, repaired_);
    decodeByColumn({&line, 1}, columns, row);
  }

  void decodeAll(std::span<const std::string_view> lines, Batch columns, size_t row) override {
    if (syntax_.isMultiDelimited)
      LineDecoder::decodeAll(lines, columns, row);
    else
      decodeByColumn(lines, columns, row);
  }

private:
  void decodeByColumn(std::span<const std::string_view> lines, Batch columns, size_t row) {
    fields_.split(lines);
    for (size_t target = 0; target < columns.size(); ++target) {
      const DelimitedShape &shape = shapes_[target];
      std::span<const std::string_view> texts = fields_.of(target);
      if (shape.children.empty() && !(syntax_.escape && shape.isText))
        shape.scalar.parseAll(texts, syntax_.nullMarker, *columns[target], row);
      else
        for (size_t index = 0; index < texts.size(); ++index)
          store(texts[index], shape, *columns[target], row + index);
    }
  }

  void store(std::string_view text, const DelimitedShape &shape, Vector &vector, size_t row) {
    if (text == syntax_.nullMarker)
      vector.setNull(row);
    else if (shape.children.empty())
      shape.scalar.parse(unescaped(text, shape), vector, row);
    else
      vector.set(row, parse(text, shape));
  }

  Value parse(std::string_view text, const DelimitedShape &shape) {
    if (text == syntax_.nullMarker)
      return {};
    switch (shape.kind) {
    case TypeKind::Array:
      return parseArray(text, shape);
    case TypeKind::Map:
      return parseMap(text, shape);
    case TypeKind::Struct:
      return parseFields(text, shape, syntax_.lastColumnTakesRest);
    case TypeKind::Union:
      return parseUnion(text, shape);
    default:
      return shape.scalar.parse(unescaped(text, shape));
    }
  }

  Value parseArray(std::string_view text, const DelimitedShape &shape) {
    Value::Items elements;
    for (std::optional rest = text; rest && !text.empty();)
      elements.push_back(parse(take(rest, shape.separator), shape.children[0]));
    return elements;
  }

  /// Of entries with one key the first counts, and none whose key is NULL.
  Value parseMap(std::string_view text, const DelimitedShape &shape) {
    Value::Items entries;
    std::set<Value> keys;
    for (std::optional rest = text; rest && !text.empty();) {
      Value::Items entry = parseFields(take(rest, shape.separator), shape.children[0], true);
      if (!entry[0].isNull() && keys.insert(entry[0]).second)
        entries.emplace_back(std::move(entry));
    }
    return entries;
  }

  Value::Items parseFields(std::string_view text, const DelimitedShape &shape, bool lastTakesRest) {
    Value::Items fields(shape.children.size());
    std::optional rest = text;
    for (size_t index = 0; rest && index < fields.size(); ++index) {
      bool takesRest = lastTakesRest && index + 1 == fields.size();
      fields[index] = parse(takesRest ? *rest : take(rest, shape.separator), shape.children[index]);
    }
    return fields;
  }

  Value parseUnion(std::string_view text, const DelimitedShape &shape) {
    std::optional rest = text;
    std::optional<int8_t> tag = parseInteger<int8_t>(take(rest, shape.separator));
    if (!rest || !tag || *tag < 0 || std::cmp_greater_equal(*tag + 1, shape.children.size()))
      return {};
    Value::Items items(shape.children.size());
    items[0] = *tag;
    items[*tag + 1] = parse(*rest, shape.children[*tag + 1]);
    return items;
  }

  /// Takes the next piece off `rest`, which is none after the last.
  std::string_view take(std::optional<std::string_view> &rest, char separator) const {
    std::string_view text = rest.value_or("");
    size_t end = syntax_.find(text, separator);
    rest = end < text.size() ? std::optional(text.substr(end + 1)) : std::nullopt;
    return text.substr(0, end);
  }

  std::string_view unescaped(std::string_view text, const DelimitedShape &shape) {
    if (!syntax_.escape || !shape.isText || text.find(*syntax_.escape) == std::string_view::npos)
      return text;
    buffer_.clear();
    for (size_t index = 0; index < text.size(); ++index) {
      char byte = text[index];
      if (byte == *syntax_.escape && index + 1 < text.size()) {
        byte = text[++index];
        if (byte == 'n' || byte == 'r')
          byte = byte == 'n' ? '\n' : '\r';
      }
      buffer_ += byte;
    }
    return buffer_;
  }

  DelimitedSyntax syntax_;
  DelimitedFields fields_;
  std::vector<DelimitedShape> shapes_;
  std::string repaired_;
  std::string buffer_;
};

} // namespace

std::unique_ptr<LineDecoder> delimitedDecoder(const Layout &layout, const std::vector<size_t> &columns) {
  return std::make_unique<DelimitedDecoder>(layout, columns);
}

} // namespace eltc::formats
