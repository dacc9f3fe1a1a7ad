#include "backend/formats/Json.h"

#include "backend/formats/ScalarText.h"
#include "ir/kernels/json/JsonReader.h"
#include "ir/support/Failure.h"

namespace eltc::formats {
namespace {

/// Hive fails on a line that it cannot read, even in a column that no one wants, so every column is read.
class JsonDecoder final : public LineDecoder {
public:
  JsonDecoder(const Layout &layout, std::vector<size_t> columns)
      : layout_(layout), columns_(std::move(columns)),
        reader_{.ignoresUnknownKeys = layout.isTrue("text.ignore.extra.fields", true),
                .takesNumberedKeys = true,
                .printsContainers = layout.isTrue("json.stringify.complex.fields", true),
                .hasRawBinary = jsonStyleOf(layout) != JsonStyle::Table,
                .readTimestamp = [this](std::string_view text, Type type) {
                  return ScalarText(type, layout_).parse(text);
                }} {}

  void decode(std::string_view line, Batch columns, size_t row) override {
    Value::Items values = parseLine(line);
    for (size_t target = 0; target < columns.size(); ++target)
      columns[target]->set(row, values[columns_[target]]);
  }

private:
  Value::Items parseLine(std::string_view line) {
    if (line.empty() && !layout_.isTrue("text.null.empty.line"))
      throw Failure("an empty line is not JSON").help("set the property 'text.null.empty.line' to 'true'");
    const JsonNode *root = parser_.parse(line.empty() ? "null" : line);
    if (root != nullptr && root->kind == JsonNode::Kind::Null)
      return Value::Items(layout_.columns.size());
    if (root == nullptr || root->kind != JsonNode::Kind::Object)
      throw Failure("{} is not a JSON object", spelled(line)).help("JsonSerDe takes one whole object on each line");
    return reader_.readFields(*root, layout_.columns);
  }

  Layout layout_;
  std::vector<size_t> columns_;
  JsonReader reader_;
  JsonParser parser_{JsonParser::Strings::Strict};
};

} // namespace

std::unique_ptr<LineDecoder> jsonDecoder(const Layout &layout, const std::vector<size_t> &columns) {
  return std::make_unique<JsonDecoder>(layout, columns);
}

} // namespace eltc::formats
