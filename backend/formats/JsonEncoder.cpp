#include "backend/formats/Json.h"

#include "backend/formats/ScalarText.h"
#include "ir/kernels/Decimal.h"
#include "ir/kernels/Utf8.h"
#include "ir/kernels/json/Json.h"

#include <fmt/format.h>
#include <llvm/ADT/StringRef.h>
#include <llvm/Support/Base64.h>

namespace eltc::formats {
namespace {

struct JsonPrinter {
  void print(const Vector &vector, size_t row) const {
    Type type = vector.type();
    if (vector.isNull(row) || type.is(TypeKind::Void))
      json += "null";
    else if (type.isScalar())
      printScalar(vector, row, false);
    else if (type.is(TypeKind::Struct))
      printStruct(vector, row);
    else if (type.is(TypeKind::Union))
      printUnion(vector, row);
    else
      printList(vector, row, type.is(TypeKind::Map));
  }

  void printScalar(const Vector &vector, size_t row, bool isKey) const {
    Type type = vector.type();
    std::string text;
    if (type.is(TypeKind::Decimal))
      text = formatDecimal(trimZeros(vector.get<Decimal>(row)));
    else if (!type.is(TypeKind::Binary))
      ScalarText(type, zone).print(vector, row, text);
    else if (style == JsonStyle::Table)
      text = llvm::encodeBase64(vector.get<std::string_view>(row));
    else
      text = vector.get<std::string_view>(row);
    std::string repaired;
    bool isBare = type.isNumber() || type.is(TypeKind::Boolean);
    if (style == JsonStyle::Script ? isBare || type.is(TypeKind::Binary)
                                   : isBare && !isKey && text != "NaN" && !text.ends_with("Infinity"))
      json += text;
    else
      appendJsonString(validUtf8(text, repaired), json);
  }

  void printList(const Vector &vector, size_t row, bool isMap) const {
    auto [offset, length] = vector.get<ListSlot>(row);
    const Vector &items = vector.child(0);
    json += isMap ? '{' : '[';
    for (size_t item = offset; item < offset + length; ++item) {
      if (item > offset)
        json += ',';
      if (isMap) {
        if (items.child(0).isNull(item))
          json += style == JsonStyle::Script ? "null" : "\"null\"";
        else
          printScalar(items.child(0), item, true);
        json += ':';
      }
      print(isMap ? items.child(1) : items, item);
    }
    json += isMap ? '}' : ']';
  }

  void printStruct(const Vector &vector, size_t row) const {
    std::span<const Field> fields = vector.type().fields();
    json += '{';
    for (size_t index = 0; index < fields.size(); ++index)
      printMember(index, fields[index].name, vector.child(index), row);
    json += '}';
  }

  void printMember(size_t index, std::string_view name, const Vector &vector, size_t row) const {
    if (index > 0)
      json += ',';
    appendJsonString(name, json);
    json += ':';
    print(vector, row);
  }

  void printUnion(const Vector &vector, size_t row) const {
    size_t tag = static_cast<uint8_t>(vector.child(0).get<int8_t>(row));
    json += style == JsonStyle::Script ? fmt::format("{{{}:", tag) : fmt::format("{{\"{}\":", tag);
    print(vector.child(tag + 1), row);
    json += '}';
  }

  JsonStyle style;
  const TimeZone &zone;
  std::string &json;
};

class JsonEncoder final : public LineEncoder {
public:
  explicit JsonEncoder(const Layout &layout)
      : columns_(layout.columns), style_(jsonStyleOf(layout)), zone_(layout.timeZone) {}

  void encode(ConstBatch columns, size_t row, std::string &line) override {
    line += '{';
    for (size_t index = 0; index < columns_.size(); ++index)
      JsonPrinter{style_, zone_, line}.printMember(index, columns_[index].name, *columns[index], row);
    line += '}';
  }

private:
  std::vector<Field> columns_;
  JsonStyle style_;
  TimeZone zone_;
};

} // namespace

JsonStyle jsonStyleOf(const Layout &layout) {
  bool isRaw = llvm::StringRef(layout.property("json.binary.format").value_or("")).equals_insensitive("rawstring");
  return isRaw ? JsonStyle::TableWithRawBinary : JsonStyle::Table;
}

void appendJson(const Vector &vector, size_t row, JsonStyle style, const TimeZone &zone, std::string &json) {
  JsonPrinter{style, zone, json}.print(vector, row);
}

std::unique_ptr<LineEncoder> jsonEncoder(const Layout &layout) { return std::make_unique<JsonEncoder>(layout); }

} // namespace eltc::formats
