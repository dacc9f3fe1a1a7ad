#include "frontend/bind/Literals.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/ConvertUTF.h>
#include <llvm/Support/Regex.h>

#include <cmath>

namespace eltc::bind {
namespace {

using llvm::StringRef;

/// The constant after a cast; null if that gives NULL or fails.
const ir::Expr *castLiteral(ir::Builder &builder, const ir::Expr *constant, Type type) {
  const Value *value = builder.convert(constant, type)->constant;
  return value == nullptr || value->isNull() ? nullptr : builder.literal(*value, type, constant->span);
}

const ir::Expr *castText(ir::Builder &builder, StringRef text, Type type, Span span) {
  return castLiteral(builder, builder.string(text.str(), span), type);
}

/// The narrowest decimal for these digits. Hive drops zeros at both ends, and rounds away what 38 digits cannot hold.
const ir::Expr *decimalLiteral(ir::Builder &builder, StringRef text, Span span) {
  auto [digits, exponentText] = text.ltrim("+-").split('e');
  auto [whole, fraction] = digits.split('.');
  int16_t exponent = 0;
  if (!exponentText.empty() && exponentText.ltrim('+').getAsInteger(10, exponent))
    return nullptr;
  std::string all = (whole + fraction).str();
  size_t first = all.find_first_not_of('0');
  if (first == std::string::npos)
    return builder.literal(Decimal{}, Type::decimal(1, 0), span);
  int point = static_cast<int>(whole.size()) + exponent;
  int wholeDigits = std::max(point - static_cast<int>(first), 0);
  if (wholeDigits > Type::maxPrecision)
    return nullptr;
  int scale = std::clamp(static_cast<int>(all.find_last_not_of('0')) + 1 - point, 0, Type::maxPrecision - wholeDigits);
  return castText(builder, text, Type::decimal(wholeDigits + scale, scale), span);
}

bool matches(const char *pattern, StringRef text) { return llvm::Regex(pattern).match(text); }

bool isUtf8(StringRef text) {
  const llvm::UTF8 *begin = text.bytes_begin();
  return llvm::isLegalUTF8String(&begin, text.bytes_end()) != 0;
}

const ir::Expr *strictNumber(ir::Builder &builder, StringRef text, Type type, Span span) {
  if (!matches(type.isInteger() ? "^[-+]?[0-9]+$" : "^[-+]?([0-9]+\\.?[0-9]*|\\.[0-9]+)([eE][-+]?[0-9]+)?$", text))
    return nullptr;
  if (type.is(TypeKind::Decimal)) {
    const ir::Expr *exact = decimalLiteral(builder, text.lower(), span);
    return exact != nullptr ? fittedLiteral(builder, exact, type) : nullptr;
  }
  const ir::Expr *number = castText(builder, text, type, span);
  return number != nullptr && type.isFloating() && std::isinf(number->constant->real()) ? nullptr : number;
}

const ir::Expr *strictTime(ir::Builder &builder, StringRef text, Type type, Span span) {
  constexpr const char *date = "^[0-9]{4}-[0-9]{1,2}-[0-9]{1,2}$";
  constexpr const char *timestamp =
      "^[0-9]{4}-[0-9]{1,2}-[0-9]{1,2}([ T][0-9]{1,2}:[0-9]{1,2}:[0-9]{1,2}(\\.[0-9]+)?)?$";
  if (!type.is(TypeKind::TimestampLocalTZ) && !matches(type.is(TypeKind::Date) ? date : timestamp, text))
    return nullptr;
  return castText(builder, text, type, span);
}

} // namespace

const ir::Expr *numberLiteral(ir::Builder &builder, std::string_view text, Span span) {
  std::string lowered = StringRef(text).lower();
  StringRef number = lowered;
  if (number.consume_back("bd"))
    return decimalLiteral(builder, number, span);
  for (auto [suffix, kind] : {std::pair{"y", TypeKind::TinyInt},
                              {"s", TypeKind::SmallInt},
                              {"l", TypeKind::BigInt},
                              {"f", TypeKind::Float},
                              {"d", TypeKind::Double}})
    if (number.consume_back(suffix))
      return castText(builder, number, kind, span);
  if (int64_t integer = 0; !number.getAsInteger(10, integer))
    return builder.literal(integer, std::in_range<int32_t>(integer) ? TypeKind::Int : TypeKind::BigInt, span);
  const ir::Expr *exact = number.contains('e') ? nullptr : decimalLiteral(builder, number, span);
  return exact != nullptr ? exact : castText(builder, number, TypeKind::Double, span);
}

const ir::Expr *strictLiteral(ir::Builder &builder, const std::string &text, Type type, Span span) {
  if (type.isNumber())
    return strictNumber(builder, text, type, span);
  if (type.isTemporal())
    return strictTime(builder, text, type, span);
  if (type.is(TypeKind::Boolean)) {
    bool isTrue = StringRef(text).equals_insensitive("true");
    return isTrue || StringRef(text).equals_insensitive("false") ? builder.literal(isTrue, type, span) : nullptr;
  }
  if (!type.isScalar() || (type.isText() && !isUtf8(text)))
    return nullptr;
  const ir::Expr *value = castText(builder, text, type, span);
  StringRef whole = type.is(TypeKind::Char) ? StringRef(text).rtrim(' ') : text;
  return value != nullptr && type.isText() && value->constant->string() != whole ? nullptr : value;
}

const ir::Expr *fittedLiteral(ir::Builder &builder, const ir::Expr *constant, Type type) {
  if (constant->type.isText() || type.isText())
    return strictLiteral(builder, plainText(builder, constant), type, constant->span);
  if (!constant->type.isNumber() || !type.isNumber())
    return nullptr;
  const ir::Expr *there = castLiteral(builder, constant, type);
  const ir::Expr *back = there != nullptr ? castLiteral(builder, there, constant->type) : nullptr;
  return back != nullptr && *back->constant == *constant->constant ? there : nullptr;
}

std::optional<std::string> sampleText(ir::Builder &builder, Type type, size_t ordinal) {
  constexpr size_t daysOfAnyMonth = 28;
  size_t number = 1 + ordinal % daysOfAnyMonth;
  for (const std::string &text : {type.isText() ? std::to_string(number) : "0.5", std::to_string(number),
                                  fmt::format("2000-01-{:02}", number), std::string("0"), std::string("true")})
    if (type.isScalar() && strictLiteral(builder, text, type, {}) != nullptr)
      return text;
  return std::nullopt;
}

std::string plainText(ir::Builder &builder, const ir::Expr *constant) {
  // Hive's cast shouts a boolean.
  if (constant->type.is(TypeKind::Boolean))
    return constant->constant->boolean() ? "true" : "false";
  return builder.convert(constant, TypeKind::String)->constant->string();
}

std::string formOf(Type type) {
  switch (type.kind()) {
  case TypeKind::Boolean:
    return "a boolean is `true` or `false`";
  case TypeKind::TinyInt:
    return "a tinyint is a whole number from -128 to 127";
  case TypeKind::SmallInt:
    return "a smallint is a whole number from -32768 to 32767";
  case TypeKind::Int:
    return "an int is a whole number from -2147483648 to 2147483647";
  case TypeKind::BigInt:
    return "a bigint is a whole number of at most 19 digits";
  case TypeKind::Decimal:
    return fmt::format("a {} has at most {} digits before the point and {} after it", type,
                       type.precision() - type.scale(), type.scale());
  case TypeKind::Float:
  case TypeKind::Double:
    return fmt::format("a {} is written like 1.5 or 2e-3", type);
  case TypeKind::Char:
  case TypeKind::Varchar:
    return fmt::format("a {} is UTF-8 text of at most {} characters", type, type.length());
  case TypeKind::Date:
    return "a date is a day of the calendar, written like 2026-12-24";
  case TypeKind::Timestamp:
  case TypeKind::TimestampLocalTZ:
    return "a timestamp is written like 2026-12-24 18:30:00.5, to the microsecond at most";
  case TypeKind::IntervalYearMonth:
    return "years and months are written like 1-6";
  case TypeKind::IntervalDayTime:
    return "days and time are written like 1 02:30:00";
  default:
    return "text is UTF-8";
  }
}

} // namespace eltc::bind
