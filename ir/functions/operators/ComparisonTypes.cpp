#include "ir/functions/operators/ComparisonTypes.h"

#include "ir/kernels/Cast.h"
#include "ir/kernels/Decimal.h"
#include "ir/kernels/NumberText.h"
#include "ir/kernels/Utf8.h"
#include "ir/support/Failure.h"
#include "ir/types/Conversion.h"

#include "ir/functions/numbers/WideDecimals.h"
#include "ir/kernels/NumberCast.h"
#include <algorithm>

namespace eltc {
namespace {

[[noreturn]] void refuse(Type left, Type right) {
  Failure failure("cannot compare {} with {}", left, right);
  if ((left.isTemporal() && right.isNumber()) || (left.isNumber() && right.isTemporal()))
    throw std::move(failure).help("write a day as `date '2026-12-25'`, or take `year(x)` or `unix_timestamp(x)`");
  throw std::move(failure).help("give both sides one type");
}

/// Hive would compare these as doubles, which cannot tell all their values apart, and so refuses to.
void refuseLossy(Type exact, Type other) {
  bool isBigInt = exact.is(TypeKind::BigInt);
  if (other.isText() ? isBigInt || exact.is(TypeKind::Decimal) : isBigInt && other.is(TypeKind::Double))
    throw Failure("comparing {} with {} may lose digits", exact, other)
        .help("cast the {} to {}, or the {} to {}", other, exact, exact,
              other.isText() ? Type(TypeKind::String) : other);
}

/// A boolean meets a number or text as a double.
Type lenientType(Type left, Type right) {
  if (Type type = comparisonType(left, right))
    return type;
  auto readsAsDouble = [](Type type) { return type.is(TypeKind::Boolean) || type.isNumber() || type.isText(); };
  if (!readsAsDouble(left) || !readsAsDouble(right))
    refuse(left, right);
  return TypeKind::Double;
}

/// The narrowest type that holds the number in `text`: the column's own, or else a decimal.
Type exactTypeOf(std::string_view text, Type column) {
  std::optional<Decimal> parsed = parseDecimal(text);
  if (!parsed)
    return {};
  Decimal number = trimZeros(*parsed);
  if (column.is(TypeKind::Decimal))
    return narrowestType(number);
  Value whole = castValue(text, TypeKind::String, column, {});
  return !whole.isNull() && number == Decimal{whole.integer()} ? column : Type();
}

/// The type that Hive takes `argument` to have beside `other`: a literal adapts to a column if it can.
Type adaptedType(const Argument &argument, const Argument &other) {
  Type own = argument.type;
  Type column = other.type;
  if (!other.isColumn || !argument.isLiteral || argument.constant->isNull() || !(own.isNumber() || own.isText()))
    return own;
  std::string text = toText(*argument.constant, own, {});
  if (column.isText() && own.is(TypeKind::String)) {
    if (column.is(TypeKind::Char))
      text.erase(text.find_last_not_of(' ') + 1);
    return std::cmp_less_equal(characterCount(text), column.length()) ? column : own;
  }
  if (column.is(TypeKind::Float))
    return parseDecimal(text) ? column : own;
  Type exact = column.isNumber() && !column.isFloating() ? exactTypeOf(text, column) : Type();
  return exact ? exact : own;
}

void convertAll(std::span<const Argument> arguments, CallTypes &types, Type common) {
  auto isRounded = [&](const Argument &argument) {
    return common.is(TypeKind::Decimal) && argument.type.scale() > common.scale();
  };
  bool keepsOwn = common.precision() == Type::maxPrecision && std::ranges::any_of(arguments, isRounded);
  for (size_t index = 0; index < arguments.size(); ++index) {
    Type own = asDecimal(arguments[index].type);
    types.parameters[index] = keepsOwn && own.is(TypeKind::Decimal) ? own : common;
  }
}

Type commonOfAll(std::span<const Argument> arguments) {
  Type common = TypeKind::Void;
  for (const Argument &argument : arguments)
    common = lenientType(common, argument.type);
  return common;
}

} // namespace

void orderingTypes(std::span<const Argument> arguments, CallTypes &types) {
  const Argument &left = arguments[0];
  const Argument &right = arguments[1];
  refuseLossy(left.type, right.type);
  refuseLossy(right.type, left.type);
  convertAll(arguments, types, lenientType(adaptedType(left, right), adaptedType(right, left)));
}

void equalityTypes(std::span<const Argument> arguments, CallTypes &types) {
  Type left = arguments[0].type;
  Type right = arguments[1].type;
  if (left.isScalar() && right.isScalar())
    orderingTypes(arguments, types);
  else if (left != right || left.is(TypeKind::Union))
    refuse(left, right);
}

void betweenTypes(std::span<const Argument> arguments, CallTypes &types) {
  convertAll(arguments, types, commonOfAll(arguments));
}

void inTypes(std::span<const Argument> arguments, CallTypes &types) {
  const Argument &value = arguments[0];
  Type common = TypeKind::Void;
  for (const Argument &item : arguments.subspan(1)) {
    if (item.type.is(TypeKind::Void))
      continue;
    Type pair = comparisonType(value.type, adaptedType(item, value));
    if (!pair)
      refuse(value.type, item.type);
    // Hive compares the value with each item in the type of that pair, which no one type can stand in for here.
    if (!common.is(TypeKind::Void) && (common.isText() != pair.isText() || !comparisonType(common, pair)))
      throw Failure("this list compares {} both as {} and as {}", value.type, common, pair)
          .help("give the items one type");
    if (value.isColumn && value.type.isNumber() && item.type.isText() && item.isLiteral && !item.constant->isNull() &&
        !parseReal<double>(item.constant->string()))
      throw Failure("'{}' is not a number, so no {} equals it", item.constant->string(), value.type)
          .help("take it out of the list");
    common = comparisonType(common, pair);
  }
  convertAll(arguments, types, common.is(TypeKind::Void) ? value.type : common);
}

void extremeTypes(std::span<const Argument> arguments, CallTypes &types) {
  types.result = commonOfAll(arguments);
  // Hive falls back on doubles only at the last argument.
  Type common = TypeKind::Void;
  for (const Argument &argument : arguments.first(arguments.size() - 1)) {
    if (!comparisonType(common, argument.type))
      refuse(common, argument.type);
    common = comparisonType(common, argument.type);
  }
  std::ranges::fill(types.parameters, types.result);
  for (size_t index = 0; index < arguments.size() && arguments[index].type.isText() && !types.result.isText(); ++index)
    types.parameters[index] = arguments[index].type;
  keepWideDecimals(arguments, types);
}

} // namespace eltc
