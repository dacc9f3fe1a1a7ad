#include "ir/kernels/Compare.h"

#include "ir/kernels/Decimal.h"

#include <algorithm>

namespace eltc {
namespace {

std::weak_ordering compareDecimals(Decimal left, Decimal right) {
  int scale = std::max(left.scale, right.scale);
  auto wholeAndFraction = [&](Decimal number) {
    Int128 unit = powersOfTen[number.scale];
    return std::pair(number.unscaled / unit, number.unscaled % unit * powersOfTen[scale - number.scale]);
  };
  return wholeAndFraction(left) <=> wholeAndFraction(right);
}

std::weak_ordering compareItems(const Value::Items &left, const Value::Items &right, Type type) {
  for (size_t index = 0; index < std::min(left.size(), right.size()); ++index) {
    Type item = type.fields().empty() ? type.element() : type.fields()[index].type;
    if (std::weak_ordering order = compareValues(left[index], right[index], item); std::is_neq(order))
      return order;
  }
  return left.size() <=> right.size();
}

Value::Items sorted(Value::Items items) {
  std::ranges::sort(items);
  return items;
}

} // namespace

std::weak_ordering compareValues(const Value &left, const Value &right, Type type) {
  if (left.isNull() || right.isNull())
    return left <=> right;
  switch (type.kind()) {
  case TypeKind::Float:
  case TypeKind::Double:
    return left.real() == right.real() ? std::weak_ordering::equivalent : std::weak_ordering(left <=> right);
  case TypeKind::Decimal:
    return compareDecimals(left.decimal(), right.decimal());
  case TypeKind::Array:
  case TypeKind::Struct:
    return compareItems(left.items(), right.items(), type);
  case TypeKind::Map:
    return compareItems(sorted(left.items()), sorted(right.items()), type);
  default:
    return left <=> right;
  }
}

} // namespace eltc
