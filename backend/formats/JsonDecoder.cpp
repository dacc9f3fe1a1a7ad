#include "backend/formats/Json.h"

#include "backend/formats/ScalarText.h"
#include "ir/kernels/NumberText.h"
#include "ir/support/Failure.h"

#include <llvm/ADT/StringExtras.h>
#include <simdjson.h>

#include <cmath>

namespace eltc::formats {
namespace {

namespace ondemand = simdjson::ondemand;

/// A scalar of JSON, which Jackson bends to any of the scalar types.
struct Leaf {
  enum class Kind : uint8_t { String, Integer, Real, Boolean };

  Kind kind;
  std::string text;

  double real() const { return kind == Kind::Boolean ? (boolean() ? 1 : 0) : parseReal<double>(text).value_or(0); }

  bool boolean() const {
    return kind == Kind::Integer ? text.find_first_not_of("-0") != std::string::npos : trimControls(text) == "true";
  }

  /// Too large an integer wraps around, and too large a real stops at the limit.
  template <typename T> T integer() const {
    if (kind == Kind::Integer) {
      uint64_t magnitude = 0;
      for (char digit : llvm::StringRef(text).ltrim('-'))
        magnitude = magnitude * 10 + (digit - '0');
      return static_cast<T>(text[0] == '-' ? -magnitude : magnitude);
    }
    std::string_view trimmed = trimControls(text);
    if (trimmed.find_first_not_of("+-0123456789") == std::string_view::npos)
      return parseInteger<T>(trimmed).value_or(0);
    double number = real();
    constexpr auto limit = -static_cast<double>(std::numeric_limits<T>::min());
    if (std::isnan(number))
      return 0;
    return number >= limit ? std::numeric_limits<T>::max() : static_cast<T>(std::max(number, -limit));
  }
};

Leaf leafOf(ondemand::value json) {
  if (json.type() == ondemand::json_type::string)
    return {Leaf::Kind::String, std::string(json.get_string(true).value())};
  if (json.type() == ondemand::json_type::boolean)
    return {Leaf::Kind::Boolean, json.get_bool().value() ? "true" : "false"};
  std::string_view token = trimControls(json.raw_json_token());
  std::optional<double> number = parseReal<double>(token);
  if (json.type() != ondemand::json_type::number || !number)
    throw simdjson::simdjson_error(simdjson::INCORRECT_TYPE);
  if (token.find_first_not_of("-0123456789") == std::string_view::npos)
    return {Leaf::Kind::Integer, std::string(token)};
  return {Leaf::Kind::Real, formatDouble(*number)};
}

bool isContainer(ondemand::value &json) {
  return json.type() == ondemand::json_type::object || json.type() == ondemand::json_type::array;
}

/// Prints it as Jackson does, without blanks and with its numbers and escapes spelled anew.
void appendCompact(ondemand::value json, std::string &text) {
  const char *comma = "";
  if (json.is_null()) {
    text += "null";
  } else if (json.type() == ondemand::json_type::array) {
    text += '[';
    for (ondemand::value element : json.get_array()) {
      text += std::exchange(comma, ",");
      appendCompact(element, text);
    }
    text += ']';
  } else if (json.type() == ondemand::json_type::object) {
    text += '{';
    for (ondemand::field member : json.get_object()) {
      text += std::exchange(comma, ",");
      appendJsonString(member.unescaped_key(true).value(), text);
      text += ':';
      appendCompact(member.value(), text);
    }
    text += '}';
  } else if (Leaf leaf = leafOf(json); leaf.kind == Leaf::Kind::String) {
    appendJsonString(leaf.text, text);
  } else {
    text += leaf.text;
  }
}

/// Hive fails on a line that it cannot read, even in a column that no one wants, so every column is read.
class JsonDecoder final : public LineDecoder {
public:
  JsonDecoder(const Layout &layout, std::vector<size_t> columns)
      : layout_(layout), columns_(std::move(columns)), hasRawBinary_(jsonStyleOf(layout) != JsonStyle::Table) {}

  void decode(std::string_view line, Batch columns, size_t row) override {
    Value::Items values = parseLine(line);
    for (size_t target = 0; target < columns.size(); ++target)
      columns[target]->set(row, values[columns_[target]]);
  }

private:
  Value::Items parseLine(std::string_view line) {
    if (line.empty() && !layout_.isTrue("text.null.empty.line"))
      throw Failure("an empty line is not JSON").help("set the property 'text.null.empty.line' to 'true'");
    if (line.empty() || trimControls(line) == "null")
      return Value::Items(layout_.columns.size());
    padded_.assign(line).append(simdjson::SIMDJSON_PADDING, ' ');
    try {
      member_ = {};
      ondemand::document document = parser_.iterate(padded_.data(), line.size(), padded_.size());
      return parseFields(document.get_object(), layout_.columns);
    } catch (const simdjson::simdjson_error &) {
      if (member_.empty())
        throw Failure("{} is not a JSON object", spelled(line)).help("JsonSerDe takes one whole object on each line");
      throw Failure("`{}` is malformed, or not of its declared type, in {}", member_, spelled(line));
    }
  }

  Value::Items parseFields(ondemand::object object, std::span<const Field> fields) {
    Value::Items values(fields.size());
    for (ondemand::field member : object) {
      llvm::StringRef key = member.unescaped_key(true).value();
      size_t index = 0;
      if (!key.starts_with("_col") || key.substr(4).getAsInteger(10, index))
        index = std::ranges::find_if(fields, [&](const Field &field) { return key.equals_insensitive(field.name); }) -
                fields.begin();
      if (index < fields.size()) {
        std::string_view outer = std::exchange(member_, fields[index].name);
        values[index] = parse(member.value(), fields[index].type);
        member_ = outer;
      } else if (!layout_.isTrue("text.ignore.extra.fields", true)) {
        throw Failure("the key {} is not declared", spelled(key));
      }
    }
    return values;
  }

  Value parse(ondemand::value json, Type type) {
    if (json.is_null())
      return {};
    if (type.is(TypeKind::Struct))
      return parseFields(json.get_object(), type.fields());
    if (type.is(TypeKind::Map))
      return parseMap(json.get_object(), type);
    if (type.is(TypeKind::Array)) {
      Value::Items elements;
      for (ondemand::value element : json.get_array())
        elements.push_back(parse(element, type.element()));
      return elements;
    }
    if (type.is(TypeKind::String) && isContainer(json) && layout_.isTrue("json.stringify.complex.fields", true)) {
      std::string text;
      appendCompact(json, text);
      return text;
    }
    return convert(leafOf(json), type);
  }

  /// Of entries with one key, the first keeps its place and takes the last's value.
  Value parseMap(ondemand::object object, Type type) {
    Value::Items entries;
    std::map<Value, size_t> places;
    for (ondemand::field member : object) {
      Value key = convert({Leaf::Kind::String, std::string(member.unescaped_key(true).value())}, type.key());
      size_t place = places.try_emplace(key, entries.size()).first->second;
      entries.resize(places.size());
      entries[place] = Value::Items{std::move(key), parse(member.value(), type.value())};
    }
    return entries;
  }

  Value convert(const Leaf &leaf, Type type) const {
    Value value;
    switch (type.kind()) {
    case TypeKind::Boolean:
      return leaf.boolean();
    case TypeKind::TinyInt:
      return static_cast<int8_t>(leaf.integer<int32_t>());
    case TypeKind::SmallInt:
      return static_cast<int16_t>(leaf.integer<int32_t>());
    case TypeKind::Int:
      return leaf.integer<int32_t>();
    case TypeKind::BigInt:
      return leaf.integer<int64_t>();
    case TypeKind::Float:
      return static_cast<float>(leaf.real());
    case TypeKind::Double:
      return leaf.real();
    case TypeKind::String:
      return leaf.text;
    case TypeKind::Binary:
      if (std::optional<std::string> bytes = hasRawBinary_ ? leaf.text : fromBase64(leaf.text))
        return *bytes;
      break;
    case TypeKind::Union:
      break;
    case TypeKind::Timestamp:
    case TypeKind::TimestampLocalTZ:
      return ScalarText(type, layout_).parse(leaf.text);
    default:
      value = ScalarText(type).parse(leaf.text);
      if (!value.isNull() || !type.is(TypeKind::Date))
        return value;
    }
    throw simdjson::simdjson_error(simdjson::INCORRECT_TYPE);
  }

  Layout layout_;
  std::vector<size_t> columns_;
  bool hasRawBinary_;
  ondemand::parser parser_;
  std::string padded_;
  /// The column or field that is being read.
  std::string_view member_;
};

} // namespace

std::unique_ptr<LineDecoder> jsonDecoder(const Layout &layout, const std::vector<size_t> &columns) {
  return std::make_unique<JsonDecoder>(layout, columns);
}

} // namespace eltc::formats
