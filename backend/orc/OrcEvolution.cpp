#include "backend/formats/ScalarText.h"
#include "backend/orc/OrcFiles.h"
#include "ir/kernels/Calendar.h"
#include "ir/kernels/Decimal.h"
#include "ir/kernels/NumberText.h"

#include <fmt/ranges.h>

#include <cmath>

namespace eltc::formats {
namespace {

bool isArithmetic(Type type) { return type.isNumber() || type.is(TypeKind::Boolean); }
bool isOnWallClock(Type type) { return type.is(TypeKind::Date) || type.is(TypeKind::Timestamp); }

std::string textOf(const Value &value, Type type) {
  switch (type.kind()) {
  case TypeKind::Boolean:
    return value.boolean() ? "TRUE" : "FALSE";
  case TypeKind::Decimal:
    return formatDecimal(trimZeros(value.decimal()));
  case TypeKind::Float:
  case TypeKind::Double:
    return formatDouble(value.real());
  case TypeKind::Date:
    return printDate(value.date()).str();
  case TypeKind::Timestamp:
    return printTimestamp(value.timestamp()).str();
  case TypeKind::Binary: {
    std::vector<unsigned char> bytes(value.string().begin(), value.string().end());
    return fmt::format("{:02x}", fmt::join(bytes, " "));
  }
  default:
    return type.isText() ? value.string() : std::to_string(value.integer());
  }
}

std::optional<Decimal> decimalOf(const Value &value, Type type) {
  if (type.isFloating())
    return decimalFrom(value.real());
  if (type.is(TypeKind::Decimal))
    return value.decimal();
  return Decimal{type.isInteger() ? value.integer() : int64_t{value.boolean()}};
}

std::optional<Int128> wholePartOf(const Value &value, Type type) {
  if (type.isFloating())
    return std::abs(value.real()) < 0x1p64 ? std::optional(static_cast<Int128>(value.real())) : std::nullopt;
  std::optional<Decimal> number = decimalOf(value, type);
  return number ? std::optional(number->unscaled / powersOfTen[number->scale]) : std::nullopt;
}

Value evolveNumber(const Value &value, Type stored, Type declared) {
  if (declared.isFloating()) {
    double real = stored.isFloating() ? value.real() : decimalToDouble(decimalOf(value, stored).value_or(Decimal{}));
    return declared.is(TypeKind::Float) ? static_cast<float>(real) : real;
  }
  if (declared.is(TypeKind::Decimal)) {
    std::optional<Decimal> fitted = fitDecimal(decimalOf(value, stored), declared);
    return fitted ? Value(*fitted) : Value();
  }
  std::optional<Int128> whole = wholePartOf(value, stored);
  if (!whole)
    return {};
  if (declared.is(TypeKind::Boolean))
    return *whole != 0;
  int bits = 8 << (static_cast<int>(declared.kind()) - static_cast<int>(TypeKind::TinyInt));
  Int128 limit = Int128{1} << (bits - 1);
  return -limit <= *whole && *whole < limit ? Value(static_cast<int64_t>(*whole)) : Value();
}

} // namespace

bool canEvolve(Type stored, Type declared) {
  if (!stored.isScalar() || stored.is(TypeKind::TimestampLocalTZ))
    return stored == declared;
  if (declared.isText() || stored == declared)
    return true;
  if (stored.isText())
    return declared.isNumber() || isOnWallClock(declared) || declared.is(TypeKind::Binary);
  return (isArithmetic(stored) && isArithmetic(declared)) || (isOnWallClock(stored) && isOnWallClock(declared));
}

Value evolve(const Value &value, Type stored, Type declared) {
  if (value.isNull())
    return value;
  if (declared.isText() || declared.is(TypeKind::Binary))
    return fitText(textOf(value, stored), declared);
  if (stored.isText()) {
    bool hasFraction = declared.isInteger() && value.string().find('.') != std::string::npos;
    bool hasTime = declared.is(TypeKind::Date) && value.string().find(':') != std::string::npos;
    return hasFraction || hasTime ? Value() : ScalarText(declared).parse(value.string());
  }
  if (declared.is(TypeKind::Date))
    return dateOf(value.timestamp());
  if (declared.is(TypeKind::Timestamp))
    return timestampOf(value.date());
  return evolveNumber(value, stored, declared);
}

} // namespace eltc::formats
