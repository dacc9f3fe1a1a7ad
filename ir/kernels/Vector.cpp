#include "ir/kernels/Vector.h"

#include "ir/kernels/StringSlots.h"

namespace eltc {
namespace {

bool isList(Type type) { return type.is(TypeKind::Array) || type.is(TypeKind::Map); }

size_t slotSize(Type type) {
  using enum TypeKind;
  switch (type.kind()) {
  case Struct:
  case Union:
    return 0;
  case Boolean:
  case TinyInt:
    return 1;
  case SmallInt:
    return 2;
  case Void:
  case Int:
  case Float:
  case Date:
  case IntervalYearMonth:
    return 4;
  case BigInt:
  case Double:
  case Timestamp:
  case TimestampLocalTZ:
  case IntervalDayTime:
    return 8;
  case Decimal:
    return type.precision() > Vector::narrowDecimalDigits ? 16 : 8;
  default:
    return 16;
  }
}

} // namespace

std::vector<Type> childTypes(Type type) {
  if (isList(type))
    return {type.element()};
  std::vector<Type> types;
  if (type.is(TypeKind::Union))
    types.emplace_back(TypeKind::TinyInt);
  for (const Field &field : type.fields())
    types.push_back(field.type);
  return types;
}

Vector::Vector(Type type)
    : type_(type), scale_(type.scale()),
      wideDecimal_(type.is(TypeKind::Decimal) && type.precision() > narrowDecimalDigits) {}

void Vector::setNull(size_t row) {
  if (validity_ == nullptr)
    allowNulls();
  validity_[row / 64] &= ~(uint64_t{1} << (row % 64));
  // The fields of a NULL struct are NULL too.
  if (!children_.empty() && !isList(type_))
    for (const auto &field : children_)
      field->setNull(row);
}

void Vector::addNullsOf(const Vector &other, size_t rows) {
  if (other.validity_ == nullptr || rows == 0)
    return;
  if (validity_ == nullptr)
    allowNulls();
  for (size_t word = 0; word < rows / 64; ++word)
    validity_[word] &= other.validity_[word];
  if (rows % 64 != 0)
    validity_[rows / 64] &= other.validity_[rows / 64] | ~uint64_t{0} << (rows % 64);
  if (!isList(type_))
    for (const auto &field : children_)
      field->addNullsOf(other, rows);
}

void Vector::fill(const Value &value, size_t rows) {
  size_t size = slotSize(type_);
  if (size == 0 || value.isNull()) {
    for (size_t row = 0; row < rows; ++row)
      set(row, value);
  } else if (rows > 0) {
    set(0, value);
    for (size_t filled = 1; filled < rows; filled *= 2)
      std::memcpy(data<char>() + filled * size, data_, std::min(filled, rows - filled) * size);
  }
}

size_t Vector::setList(size_t row, size_t length) {
  size_t offset = growChild(length);
  data<ListSlot>()[row] = {offset, length};
  return offset;
}

Value Vector::value(size_t row) const {
  if (isNull(row))
    return {};
  Value::Items items;
  switch (type_.kind()) {
  case TypeKind::Void:
    return {};
  case TypeKind::Boolean:
    return get<bool>(row);
  case TypeKind::TinyInt:
    return get<int8_t>(row);
  case TypeKind::SmallInt:
    return get<int16_t>(row);
  case TypeKind::Int:
  case TypeKind::IntervalYearMonth:
    return get<int32_t>(row);
  case TypeKind::BigInt:
  case TypeKind::IntervalDayTime:
    return get<int64_t>(row);
  case TypeKind::Decimal:
    return get<Decimal>(row);
  case TypeKind::Float:
    return get<float>(row);
  case TypeKind::Double:
    return get<double>(row);
  case TypeKind::String:
  case TypeKind::Varchar:
  case TypeKind::Char:
  case TypeKind::Binary:
    return get<std::string_view>(row);
  case TypeKind::Date:
    return get<Date>(row);
  case TypeKind::Timestamp:
  case TypeKind::TimestampLocalTZ:
    return get<Timestamp>(row);
  case TypeKind::Array:
  case TypeKind::Map: {
    auto [offset, length] = get<ListSlot>(row);
    items.reserve(length);
    for (size_t index = 0; index < length; ++index)
      items.push_back(child(0).value(offset + index));
    break;
  }
  case TypeKind::Struct:
  case TypeKind::Union:
    for (const auto &field : children_)
      items.push_back(field->value(row));
    break;
  }
  return items;
}

void Vector::setValue(size_t row, const Value &value) {
  switch (value.isNull() ? TypeKind::Void : type_.kind()) {
  case TypeKind::Void:
    return setNull(row);
  case TypeKind::Boolean:
    return set(row, value.boolean());
  case TypeKind::TinyInt:
    return set(row, static_cast<int8_t>(value.integer()));
  case TypeKind::SmallInt:
    return set(row, static_cast<int16_t>(value.integer()));
  case TypeKind::Int:
  case TypeKind::IntervalYearMonth:
    return set(row, static_cast<int32_t>(value.integer()));
  case TypeKind::BigInt:
  case TypeKind::IntervalDayTime:
    return set(row, value.integer());
  case TypeKind::Decimal:
    return set(row, value.decimal());
  case TypeKind::Float:
    return set(row, static_cast<float>(value.real()));
  case TypeKind::Double:
    return set(row, value.real());
  case TypeKind::String:
  case TypeKind::Varchar:
  case TypeKind::Char:
  case TypeKind::Binary:
    return set(row, value.string());
  case TypeKind::Date:
    return set(row, value.date());
  case TypeKind::Timestamp:
  case TypeKind::TimestampLocalTZ:
    return set(row, value.timestamp());
  case TypeKind::Array:
  case TypeKind::Map: {
    size_t next = setList(row, value.items().size());
    for (const Value &item : value.items())
      child(0).setValue(next++, item);
    return;
  }
  case TypeKind::Struct:
  case TypeKind::Union:
    for (size_t index = 0; index < children_.size(); ++index)
      child(index).setValue(row, value.items()[index]);
    return;
  }
}

OwnedVector::OwnedVector(Type type, size_t rows) : Vector(type) {
  for (Type childType : childTypes(type))
    children_.push_back(std::make_unique<OwnedVector>(childType, 0));
  resize(rows);
}

OwnedVector::OwnedVector(Type type, size_t rows, const Value &value) : OwnedVector(type, rows) { fill(value, rows); }

void OwnedVector::resize(size_t rows) {
  rows_ = rows;
  dataWords_.resize((rows * slotSize(type()) + 7) / 8);
  validityWords_.resize((rows + 63) / 64, ~uint64_t{0});
  data_ = dataWords_.data();
  if (validity_ != nullptr)
    allowNulls();
  if (!isList(type()))
    for (const auto &field : children_)
      static_cast<OwnedVector &>(*field).resize(rows);
}

void OwnedVector::storeLongString(size_t row, std::string_view text) {
  pointSlot(data<StringSlot>()[row], longStrings_.emplace_back(text));
}

size_t OwnedVector::growChild(size_t count) {
  auto &elements = static_cast<OwnedVector &>(child(0));
  size_t offset = elements.rows_;
  elements.resize(offset + count);
  return offset;
}

} // namespace eltc
