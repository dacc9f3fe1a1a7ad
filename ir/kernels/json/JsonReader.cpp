#include "ir/kernels/json/JsonReader.h"

#include "ir/kernels/Calendar.h"
#include "ir/kernels/Decimal.h"
#include "ir/kernels/NumberText.h"
#include "ir/kernels/Slots.h"
#include "ir/kernels/Utf8.h"
#include "ir/support/Failure.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Base64.h>

#include <map>

namespace eltc {
namespace {

using Kind = JsonNode::Kind;

[[noreturn]] void misfit(const JsonNode &node, std::string_view wanted) {
  std::string json;
  appendJson(node, json);
  throw Failure("the JSON {}{} cannot be read as {}", firstCharacters(json, 60),
                node.key.empty() ? "" : fmt::format(" under the key `{}`", node.key), wanted);
}

bool booleanOf(const JsonNode &node) {
  return node.kind == Kind::Integer ? node.text != "0" && node.text != "-0" : trimControls(node.text) == "true";
}

double realOf(const JsonNode &node) {
  if (node.kind == Kind::Boolean || (node.kind == Kind::Integer && node.text == "-0"))
    return booleanOf(node) ? 1 : 0;
  return parseReal<double>(node.text).value_or(0);
}

/// Too large an integer wraps around, too large a real stops at the limit, and a string that is no number is 0.
template <typename Integer> Integer integerOf(const JsonNode &node) {
  llvm::StringRef text = trimControls(node.text);
  if (node.kind == Kind::Integer) {
    uint64_t magnitude = 0;
    for (char digit : text.ltrim('-'))
      magnitude = magnitude * 10 + (digit - '0');
    return static_cast<Integer>(text[0] == '-' ? -magnitude : magnitude);
  }
  if (llvm::all_of(text.ltrim("+-"), llvm::isDigit))
    return parseInteger<Integer>(text).value_or(0);
  return javaCast<Integer>(realOf(node));
}

Value binaryOf(const JsonNode &node, bool isRaw) {
  if (node.kind == Kind::String && isRaw)
    return node.text;
  if (node.kind != Kind::String && !isRaw)
    return {};
  std::string digits(node.text);
  std::erase_if(digits, llvm::isSpace);
  std::vector<char> bytes;
  if (isRaw || llvm::errorToBool(llvm::decodeBase64(digits, bytes)))
    misfit(node, isRaw ? "binary" : "binary, which is written in Base64");
  return std::string(bytes.begin(), bytes.end());
}

} // namespace

Value JsonReader::read(const JsonNode &node, Type type) const {
  if (node.kind == Kind::Null)
    return {};
  if (type.is(TypeKind::Struct))
    return readFields(node, type.fields());
  if (type.is(TypeKind::Map) && node.kind == Kind::Object)
    return readMap(node, type);
  if (type.is(TypeKind::Array) && node.kind == Kind::Array) {
    Value::Items elements;
    node.forEachChild([&](const JsonNode &element) { elements.push_back(read(element, type.element())); });
    return elements;
  }
  if (node.isContainer() && !(printsContainers && type.is(TypeKind::String)))
    misfit(node, type.str());
  return readScalar(node, type);
}

Value::Items JsonReader::readFields(const JsonNode &object, std::span<const Field> fields) const {
  if (object.kind != Kind::Object)
    misfit(object, "an object");
  Value::Items values(fields.size());
  for (const JsonNode *member : object.children()) {
    llvm::StringRef key = member->key;
    size_t index = 0;
    if (!takesNumberedKeys || !key.starts_with("_col") || key.substr(4).getAsInteger(10, index))
      index = llvm::find_if(fields, [&](const Field &field) { return key.equals_insensitive(field.name); }) -
              fields.begin();
    if (index < fields.size())
      values[index] = read(*member, fields[index].type);
    else if (!ignoresUnknownKeys)
      throw Failure("the JSON has the key `{}`, for which no field is declared", member->key);
  }
  return values;
}

Value JsonReader::readMap(const JsonNode &object, Type type) const {
  Value::Items entries;
  std::map<Value, size_t> placeOfKey;
  for (const JsonNode *member : object.children()) {
    Value key = readScalar({.kind = Kind::String, .size = 1, .text = member->key}, type.key());
    size_t place = placeOfKey.try_emplace(key, entries.size()).first->second;
    entries.resize(placeOfKey.size());
    entries[place] = Value::Items{std::move(key), read(*member, type.value())};
  }
  return entries;
}

Value JsonReader::readScalar(const JsonNode &node, Type type) const {
  std::string buffer;
  auto orNull = [](const auto &parsed) { return parsed ? Value(*parsed) : Value(); };
  switch (type.kind()) {
  case TypeKind::Boolean:
    return booleanOf(node);
  case TypeKind::TinyInt:
    return static_cast<int8_t>(integerOf<int32_t>(node));
  case TypeKind::SmallInt:
    return static_cast<int16_t>(integerOf<int32_t>(node));
  case TypeKind::Int:
    return integerOf<int32_t>(node);
  case TypeKind::BigInt:
    return integerOf<int64_t>(node);
  case TypeKind::Float:
    return static_cast<float>(realOf(node));
  case TypeKind::Double:
    return realOf(node);
  case TypeKind::Decimal:
    return orNull(fitDecimal(parseDecimal(node.asText(buffer)), type));
  case TypeKind::String:
    return node.asText(buffer);
  case TypeKind::Varchar:
    return firstCharacters(node.asText(buffer), type.length());
  case TypeKind::Char:
    return std::string_view(llvm::StringRef(firstCharacters(node.asText(buffer), type.length())).rtrim(' '));
  case TypeKind::Binary:
    return binaryOf(node, hasRawBinary);
  case TypeKind::Date:
    if (std::optional<Date> date = parseLeadingDate(node.text))
      return *date;
    break;
  case TypeKind::Timestamp:
  case TypeKind::TimestampLocalTZ:
    return readTimestamp ? readTimestamp(node.text, type) : orNull(parseDateAndTime(node.text));
  default:
    break;
  }
  misfit(node, type.str());
}

} // namespace eltc
