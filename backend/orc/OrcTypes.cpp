#include "backend/orc/OrcTypes.h"

#include "ir/support/Failure.h"

#include <llvm/ADT/StringRef.h>

namespace eltc::formats {
namespace {

constexpr std::pair<TypeKind, orc::TypeKind> plainKinds[] = {
    {TypeKind::Boolean, orc::BOOLEAN},     {TypeKind::TinyInt, orc::BYTE},
    {TypeKind::SmallInt, orc::SHORT},      {TypeKind::Int, orc::INT},
    {TypeKind::BigInt, orc::LONG},         {TypeKind::Float, orc::FLOAT},
    {TypeKind::Double, orc::DOUBLE},       {TypeKind::String, orc::STRING},
    {TypeKind::Binary, orc::BINARY},       {TypeKind::Date, orc::DATE},
    {TypeKind::Timestamp, orc::TIMESTAMP}, {TypeKind::TimestampLocalTZ, orc::TIMESTAMP_INSTANT},
};

} // namespace

Type fromOrcType(const orc::Type &type) {
  for (auto [ours, theirs] : plainKinds)
    if (theirs == type.getKind())
      return ours;
  std::vector<Type> children;
  children.reserve(type.getSubtypeCount());
  for (uint64_t index = 0; index < type.getSubtypeCount(); ++index)
    children.push_back(fromOrcType(*type.getSubtype(index)));
  auto length = static_cast<int>(type.getMaximumLength());
  switch (type.getKind()) {
  case orc::CHAR:
    return Type::fixedChar(length);
  case orc::VARCHAR:
    return Type::varchar(length);
  case orc::DECIMAL:
    if (type.getPrecision() == 0 || type.getPrecision() > Type::maxPrecision || type.getScale() > type.getPrecision())
      break;
    return Type::decimal(static_cast<int>(type.getPrecision()), static_cast<int>(type.getScale()));
  case orc::LIST:
    return Type::array(children.at(0));
  case orc::MAP:
    return Type::map(children.at(0), children.at(1));
  case orc::UNION:
    return Type::unionOf(children);
  case orc::STRUCT: {
    std::vector<Field> fields;
    fields.reserve(children.size());
    for (size_t index = 0; index < children.size(); ++index)
      fields.push_back({llvm::StringRef(type.getFieldName(index)).lower(), children[index]});
    return Type::structOf(std::move(fields));
  }
  default:
    break;
  }
  throw Failure("it has the unknown type {}", type.toString());
}

std::unique_ptr<orc::Type> toOrcType(Type type) {
  for (auto [ours, theirs] : plainKinds)
    if (ours == type.kind())
      return orc::createPrimitiveType(theirs);
  switch (type.kind()) {
  case TypeKind::Char:
    return orc::createCharType(orc::CHAR, type.length());
  case TypeKind::Varchar:
    return orc::createCharType(orc::VARCHAR, type.length());
  case TypeKind::Decimal:
    return orc::createDecimalType(type.precision(), type.scale());
  case TypeKind::Array:
    return orc::createListType(toOrcType(type.element()));
  case TypeKind::Map:
    return orc::createMapType(toOrcType(type.key()), toOrcType(type.value()));
  case TypeKind::Struct: {
    std::unique_ptr<orc::Type> result = orc::createStructType();
    for (const Field &field : type.fields())
      result->addStructField(field.name, toOrcType(field.type));
    return result;
  }
  case TypeKind::Union: {
    std::unique_ptr<orc::Type> result = orc::createUnionType();
    for (const Field &field : type.fields())
      result->addUnionChild(toOrcType(field.type));
    return result;
  }
  default:
    throw Failure("ORC cannot hold a value of type {}", type).help("cast the column to a type that a table can have");
  }
}

} // namespace eltc::formats
