#include "ir/types/Conversion.h"

#include <algorithm>

namespace eltc {
namespace {

bool isExact(Type type) { return type.isInteger() || type.is(TypeKind::Decimal); }

int wholeDigits(Type exact) { return asDecimal(exact).precision() - asDecimal(exact).scale(); }

Type commonText(Type left, Type right) {
  if (left.kind() != right.kind())
    return TypeKind::String;
  return left.length() > right.length() ? left : right;
}

Type commonNumber(Type left, Type right) {
  Type wider = left.kind() > right.kind() ? left : right;
  if (!wider.is(TypeKind::Decimal))
    return wider;
  int whole = std::max(wholeDigits(left), wholeDigits(right));
  int scale = std::min(std::max(left.scale(), right.scale()), Type::maxPrecision - whole);
  return Type::decimal(whole + scale, scale);
}

Type commonStruct(Type left, Type right, Type (*commonField)(Type, Type)) {
  if (!left.is(TypeKind::Struct) || !right.is(TypeKind::Struct) ||
      !std::ranges::equal(left.fields(), right.fields(), {}, &Field::name, &Field::name))
    return {};
  std::vector<Field> fields(left.fields().begin(), left.fields().end());
  for (size_t index = 0; index < fields.size(); ++index) {
    fields[index].type = commonField(fields[index].type, right.fields()[index].type);
    if (!fields[index].type)
      return {};
  }
  return Type::structOf(std::move(fields));
}

} // namespace

Type asDecimal(Type type) {
  switch (type.kind()) {
  case TypeKind::TinyInt:
    return Type::decimal(3, 0);
  case TypeKind::SmallInt:
    return Type::decimal(5, 0);
  case TypeKind::Int:
    return Type::decimal(10, 0);
  case TypeKind::BigInt:
    return Type::decimal(19, 0);
  default:
    return type;
  }
}

bool convertsImplicitly(Type from, Type to) {
  if (from == to || from.is(TypeKind::Void))
    return true;
  if (to.isText())
    return from.isText() || from.isNumber() || from.isTemporal();
  if (from.isText())
    return to.is(TypeKind::Double);
  return from.isNumber() && to.isNumber() && from.kind() <= to.kind();
}

bool convertsWithoutLoss(Type from, Type to) {
  if (from == to || from.is(TypeKind::Void))
    return true;
  switch (to.kind()) {
  case TypeKind::SmallInt:
  case TypeKind::Int:
  case TypeKind::BigInt:
    return from.isInteger() && from.kind() < to.kind();
  case TypeKind::Decimal:
    return isExact(from) && wholeDigits(from) <= wholeDigits(to) && from.scale() <= to.scale();
  case TypeKind::Float:
    return from.isInteger() && from.kind() <= TypeKind::SmallInt;
  case TypeKind::Double:
    return from.is(TypeKind::Float) || (from.isInteger() && from.kind() <= TypeKind::Int);
  case TypeKind::String:
    return from.isScalar() && !from.is(TypeKind::Binary);
  case TypeKind::Varchar:
    return (from.is(TypeKind::Varchar) || from.is(TypeKind::Char)) && from.length() <= to.length();
  case TypeKind::Char:
    return from.is(TypeKind::Char) && from.length() <= to.length();
  case TypeKind::Timestamp:
    return from.is(TypeKind::Date);
  default:
    return false;
  }
}

Type commonType(Type left, Type right) {
  if (left == right || right.is(TypeKind::Void))
    return left;
  if (left.is(TypeKind::Void))
    return right;
  if (left.isText() && right.isText())
    return commonText(left, right);
  if (left.isNumber() && right.isNumber())
    return commonNumber(left, right);
  if (left.isTemporal() && right.isTemporal())
    return left.kind() > right.kind() ? left : right;
  if (right.isText())
    std::swap(left, right);
  if (left.isText())
    return convertsImplicitly(right, left) ? left : Type();
  return commonStruct(left, right, commonType);
}

Type comparisonType(Type left, Type right) {
  if (left.isText() == right.isText())
    return left.is(TypeKind::Struct) && right.is(TypeKind::Struct) ? commonStruct(left, right, comparisonType)
                                                                   : commonType(left, right);
  Type other = left.isText() ? right : left;
  if (other.isNumber())
    return TypeKind::Double;
  return other.isTemporal() ? other : commonType(left, right);
}

} // namespace eltc
