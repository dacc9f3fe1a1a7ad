#include "ir/text/Literals.h"

#include "ir/kernels/Calendar.h"
#include "ir/kernels/Decimal.h"
#include "ir/support/Failure.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/ConvertUTF.h>

#include <charconv>
#include <cmath>

namespace eltc::ir {
namespace {

using llvm::StringRef;

void appendEscaped(std::string &out, StringRef text) {
  const llvm::UTF8 *begin = text.bytes_begin();
  bool isUtf8 = llvm::isLegalUTF8String(&begin, text.bytes_end()) != 0;
  for (size_t index = 0; index < text.size(); ++index) {
    char byte = text[index];
    if (byte == '\\' || byte == '\'' || text.substr(index).starts_with("${"))
      out += {'\\', byte};
    else if (byte == '\n' || byte == '\t')
      out += byte == '\n' ? "\\n" : "\\t";
    else if (llvm::isPrint(byte) || (isUtf8 && !llvm::isASCII(byte)))
      out += byte;
    else
      out += fmt::format("\\x{:02X}", static_cast<uint8_t>(byte));
  }
}

char takeEscape(StringRef &rest) {
  if (uint8_t byte = 0; rest.size() > 2 && rest.starts_with("x") && !rest.substr(1, 2).getAsInteger(16, byte)) {
    rest = rest.drop_front(3);
    return static_cast<char>(byte);
  }
  for (auto [letter, meaning] : {std::pair{"n", '\n'}, {"t", '\t'}, {"\\", '\\'}, {"'", '\''}, {"$", '$'}})
    if (rest.consume_front(letter))
      return meaning;
  throw Failure("the escapes of a string are \\n, \\t, \\\\, \\', \\$ and \\xHH");
}

template <typename T> std::optional<Value> readNumber(const std::string &text) {
  T number{};
  auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  return error == std::errc() && end == text.data() + text.size() ? std::optional<Value>(number) : std::nullopt;
}

std::optional<Value> readTime(const std::string &text, bool isDate) {
  if (std::optional<Value> count = isDate ? readNumber<int32_t>(text) : readNumber<int64_t>(text))
    return isDate ? Value(Date{static_cast<int32_t>(count->integer())}) : Value(Timestamp{count->integer()});
  return isDate ? std::optional<Value>(parseLeadingDate(text)) : std::optional<Value>(parseDateAndTime(text));
}

/// A time that Hive cannot read back, in a year beyond 9999, is written as its count of days or microseconds.
std::string spellTime(const Value &value, bool isDate) {
  std::string text = (isDate ? printDate(value.date()) : printTimestamp(value.timestamp())).str();
  if (std::optional<Value> back = readTime(text, isDate); back && *back == value)
    return spellText(text);
  return std::to_string(isDate ? value.date().days : value.timestamp().micros);
}

} // namespace

std::string spellText(const Text &text) {
  std::string out = "'";
  for (const Text::Piece &piece : text.pieces) {
    if (piece.isVariable)
      out += "${" + piece.text + "}";
    else
      appendEscaped(out, piece.text);
  }
  return out + "'";
}

Text takeText(std::string_view &rest) {
  StringRef inside = StringRef(rest).drop_front();
  Text text;
  while (!inside.consume_front("'")) {
    if (inside.empty() || inside.starts_with("\n"))
      throw Failure("this string is never closed");
    if (inside.consume_front("${")) {
      auto [name, after] = inside.split('}');
      text.append({name.str(), true});
      inside = after;
    } else if (inside.consume_front("\\")) {
      text.append({{takeEscape(inside)}});
    } else {
      text.append({{inside.front()}});
      inside = inside.drop_front();
    }
  }
  rest = inside;
  return text.pieces.empty() ? Text("") : text;
}

std::string spellValue(const Value &value, Type type) {
  if (type.is(TypeKind::Boolean))
    return value.boolean() ? "true" : "false";
  if (type.isInteger() || type.isInterval())
    return std::to_string(value.integer());
  if (type.is(TypeKind::Decimal))
    return formatDecimal(value.decimal());
  if (type.isTemporal())
    return spellTime(value, type.is(TypeKind::Date));
  if (!type.isFloating())
    return spellText(value.string());
  std::string digits =
      type.is(TypeKind::Float) ? fmt::format("{}", static_cast<float>(value.real())) : fmt::format("{}", value.real());
  return std::isfinite(value.real()) ? digits : spellText(digits);
}

std::optional<Value> readValue(const std::string &text, Type type) {
  switch (type.kind()) {
  case TypeKind::Boolean:
    return text == "true" || text == "false" ? std::optional<Value>(text == "true") : std::nullopt;
  case TypeKind::TinyInt:
    return readNumber<int8_t>(text);
  case TypeKind::SmallInt:
    return readNumber<int16_t>(text);
  case TypeKind::Int:
  case TypeKind::IntervalYearMonth:
    return readNumber<int32_t>(text);
  case TypeKind::BigInt:
  case TypeKind::IntervalDayTime:
    return readNumber<int64_t>(text);
  case TypeKind::Decimal:
    return fitDecimal(parseDecimal(text), type);
  case TypeKind::Float:
    return readNumber<float>(text);
  case TypeKind::Double:
    return readNumber<double>(text);
  default:
    if (type.isTemporal())
      return readTime(text, type.is(TypeKind::Date));
    return type.isText() || type.is(TypeKind::Binary) ? std::optional<Value>(text) : std::nullopt;
  }
}

} // namespace eltc::ir
