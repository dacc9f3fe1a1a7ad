#include "backend/hiveql/Literals.h"

#include "backend/hiveql/Quoting.h"
#include "ir/kernels/Calendar.h"
#include "ir/kernels/Cast.h"
#include "ir/kernels/Decimal.h"
#include "ir/support/Failure.h"

#include <fmt/ranges.h>
#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/ConvertUTF.h>

#include <algorithm>
#include <cmath>
#include <limits>

namespace eltc::hiveql {
namespace {

using sql::Precedence;
using sql::Sql;

std::string textOf(const Value &value, Type type) { return toText(value, type, {}); }

Sql number(std::string text) {
  Precedence precedence = text.starts_with('-') ? Precedence::Unary : Precedence::Primary;
  return {std::move(text), precedence};
}

/// Hive reads the digits first and the sign after them, so a type's least value is no literal of that type.
template <typename T> bool isLiteralOf(int64_t value) {
  return std::numeric_limits<T>::min() < value && value <= std::numeric_limits<T>::max();
}

Sql integer(int64_t value, Type type, const Context &context) {
  auto spell = [&](bool fits, std::string_view suffix) {
    std::string digits = std::to_string(value);
    return fits ? number(digits.append(suffix)) : castTo({stringLiteral(digits)}, type, context);
  };
  switch (type.kind()) {
  case TypeKind::TinyInt:
    return spell(isLiteralOf<int8_t>(value), "Y");
  case TypeKind::SmallInt:
    return spell(isLiteralOf<int16_t>(value), "S");
  case TypeKind::Int:
    return spell(isLiteralOf<int32_t>(value), "");
  default:
    return spell(isLiteralOf<int64_t>(value), isLiteralOf<int32_t>(value) ? "L" : "");
  }
}

/// Hive types a decimal literal by its digits, without the zeros at its end.
Type narrowestDecimal(Decimal value) {
  Decimal trimmed = trimZeros(value);
  return Type::decimal(std::max({digitCount(trimmed.unscaled), trimmed.scale, 1}), trimmed.scale);
}

Sql decimal(Decimal value, Type type, const Context &context) {
  Type own = narrowestDecimal(value);
  std::string digits = textOf(trimZeros(value), own);
  bool isWhole = own.scale() == 0;
  if (own == type)
    return number(isWhole ? digits + "BD" : digits);
  constexpr int bigIntDigits = 18;
  return castTo({isWhole && own.precision() > bigIntDigits ? digits + "BD" : digits}, type, context);
}

Sql floating(const Value &value, Type type, const Context &context) {
  std::string digits = textOf(value, type);
  if (!std::isfinite(value.real()) || (type.is(TypeKind::Float) && digits.find('E') != digits.npos))
    return castTo({stringLiteral(digits)}, type, context);
  return type.is(TypeKind::Float) ? castTo({digits}, type, context) : number(digits + "D");
}

Sql bytes(const std::string &value) { return {fmt::format("unhex('{}')", llvm::toHex(value))}; }

Sql text(const std::string &value, Type type, const Context &context) {
  llvm::StringRef whole = value;
  const llvm::UTF8 *begin = whole.bytes_begin();
  Sql string = llvm::isLegalUTF8String(&begin, whole.bytes_end()) != 0
                   ? Sql{stringLiteral(value)}
                   : castTo(bytes(value), TypeKind::String, context);
  return type.is(TypeKind::String) ? string : castTo(string, type, context);
}

Sql dayTimeInterval(int64_t micros) {
  for (auto [unit, length] : {std::pair{"DAY", microsPerDay},
                              {"HOUR", microsPerHour},
                              {"MINUTE", microsPerMinute},
                              {"SECOND", microsPerSecond}})
    if (micros % length == 0 && isLiteralOf<int32_t>(micros / length))
      return {fmt::format("INTERVAL '{}' {}", micros / length, unit)};
  return {fmt::format("INTERVAL '{}' DAY TO SECOND", textOf(micros, TypeKind::IntervalDayTime))};
}

/// A literal's year has four digits.
bool hasUsualYear(Date date) { return dateOf(CivilDate{1, 1, 1}) <= date && date <= dateOf(CivilDate{9999, 12, 31}); }

Sql timeLiteral(const Value &value, Type type, const Context &context) {
  std::string quoted = stringLiteral(textOf(value, type));
  return context.lacksKeywordLiterals ? castTo({quoted}, type, context) : Sql{typeName(type) + " " + quoted};
}

Sql date(Date value, const Context &context) {
  if (hasUsualYear(value))
    return timeLiteral(value, TypeKind::Date, context);
  return {fmt::format("date_add({}, {})", date({}, context).text, value.days)};
}

Sql timestamp(Timestamp value, const Context &context) {
  if (hasUsualYear(dateOf(value)))
    return timeLiteral(value, TypeKind::Timestamp, context);
  return {fmt::format("{} + {}", date(dateOf(value), context).text, dayTimeInterval(microsOfDay(value)).text),
          Precedence::Additive};
}

/// A call that makes a value of a collection type from `parts`, or from NULLs if there are none.
Sql collection(const Value::Items &parts, Type type, const Context &context) {
  std::vector<std::string> arguments;
  auto add = [&](const Value &value, Type own) { arguments.push_back(literal(value, own, context).text); };
  auto call = [&](std::string_view name) { return Sql{fmt::format("{}({})", name, fmt::join(arguments, ", "))}; };
  Value::Items padded = parts;
  switch (type.kind()) {
  case TypeKind::Array:
    padded.resize(std::max<size_t>(parts.size(), 1));
    for (const Value &element : padded)
      add(element, type.element());
    return call("array");
  case TypeKind::Map:
    padded.resize(std::max<size_t>(parts.size(), 1), Value::Items(2));
    for (const Value &entry : padded) {
      add(entry.items()[0], type.key());
      add(entry.items()[1], type.value());
    }
    return call("map");
  case TypeKind::Struct:
    padded.resize(type.fields().size());
    for (auto [field, value] : llvm::zip(type.fields(), padded)) {
      add(field.name, TypeKind::String);
      add(value, field.type);
    }
    return call("named_struct");
  default:
    padded.resize(type.fields().size() + 1);
    add(padded[0].isNull() ? Value(0) : padded[0], TypeKind::Int);
    for (auto [field, value] : llvm::zip(type.fields(), llvm::drop_begin(padded)))
      add(value, field.type);
    return call("create_union");
  }
}

/// A NULL without that word: no number is read from an empty string, and no element beyond an array's end.
Sql computedNull(Type type, const Context &context) {
  if (type.isNumber())
    return castTo({"''"}, type, context);
  if (!type.isScalar())
    return {fmt::format("array({})[1]", collection({}, type, context).text)};
  Sql text = castTo(computedNull(TypeKind::Int, context), TypeKind::String, context);
  return type.is(TypeKind::String) || type.is(TypeKind::Void) ? text : castTo(text, type, context);
}

Sql null(Type type, const Context &context) {
  if (context.lacksKeywordLiterals)
    return computedNull(type, context);
  if (type.is(TypeKind::Void))
    return {"NULL"};
  if (type.isInterval())
    return castTo(null(TypeKind::String, context), type, context);
  bool isNameable = type.str().find("void") == std::string::npos && !type.is(TypeKind::Union);
  if (type.isScalar() || (context.has(has::castOfNullToCollection) && isNameable))
    return castTo({"NULL"}, type, context);
  return {fmt::format("if(false, {}, NULL)", collection({}, type, context).text)};
}

} // namespace

Sql literal(const Value &value, Type type, const Context &context) {
  if (value.isNull())
    return null(type, context);
  if (type.isInteger())
    return integer(value.integer(), type, context);
  if (type.isFloating())
    return floating(value, type, context);
  if (type.isText())
    return text(value.string(), type, context);
  switch (type.kind()) {
  case TypeKind::Boolean:
    return {value.boolean() ? "true" : "false"};
  case TypeKind::Decimal:
    return decimal(value.decimal(), type, context);
  case TypeKind::Binary:
    return bytes(value.string());
  case TypeKind::Date:
    return date(value.date(), context);
  case TypeKind::Timestamp:
    return timestamp(value.timestamp(), context);
  case TypeKind::TimestampLocalTZ:
    return castTo({stringLiteral(textOf(value, type))}, type, context);
  case TypeKind::IntervalYearMonth:
    return {fmt::format("INTERVAL '{}' MONTH", value.integer())};
  case TypeKind::IntervalDayTime:
    return dayTimeInterval(value.integer());
  default:
    if (value.items().empty())
      throw Failure("{} has no way to write an empty {}", context.version.title, type);
    return collection(value.items(), type, context);
  }
}

Type plainestType(const Value &value, Type type) {
  if (value.isNull())
    return type;
  if (type.isText())
    return TypeKind::String;
  if (type.isInteger())
    return isLiteralOf<int32_t>(value.integer()) ? TypeKind::Int : type;
  std::string digits = type.is(TypeKind::Decimal) || type.is(TypeKind::Double) ? textOf(value, type) : "";
  std::optional<Decimal> exact = digits.find('E') == digits.npos ? parseDecimal(digits) : std::nullopt;
  if (!exact || digits == "-0.0")
    return type;
  Decimal trimmed = trimZeros(*exact);
  constexpr int intDigits = 9;
  return trimmed.scale == 0 && digitCount(trimmed.unscaled) <= intDigits ? TypeKind::Int : narrowestDecimal(trimmed);
}

Sql castTo(const Sql &operand, Type type, const Context &context) {
  // CAST knows no name for these.
  if (type.isInterval())
    return {fmt::format("{}({})", type, operand.text)};
  return {fmt::format("CAST({} AS {})", operand.text, knownTypeName(type, context))};
}

std::string knownTypeName(Type type, const Context &context) {
  if (!context.has(has::timestampsWithZone) && type.str().find("with local time zone") != std::string::npos)
    throw Failure("{} has no type `timestamp with local time zone`", context.version.title)
        .help("keep a `timestamp` in UTC, and show it through `from_utc_timestamp`");
  return typeName(type);
}

} // namespace eltc::hiveql
