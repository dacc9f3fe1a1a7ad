#include "ir/functions/collections/Collections.h"
#include "ir/support/Failure.h"
#include "ir/types/Conversion.h"

// These read the vectors themselves, since a Value would copy the whole collection for one part of it.

namespace eltc::collections {
namespace {

void elementAt(Vectors arguments, Vector &result, size_t rows) {
  const Vector &arrays = *arguments[0];
  const Vector &indexes = *arguments[1];
  for (size_t row = 0; row < rows; ++row) {
    ListSlot list = arrays.isNull(row) || indexes.isNull(row) ? ListSlot{} : arrays.get<ListSlot>(row);
    auto index = static_cast<uint64_t>(indexes.get<int32_t>(row));
    result.set(row, index < list.length ? arrays.child(0).get<Value>(list.offset + index) : Value());
  }
}

/// The entry of the row's map that has the row's key.
std::optional<size_t> findEntry(const Vector &maps, const Vector &wanted, size_t row) {
  if (maps.isNull(row) || wanted.isNull(row))
    return std::nullopt;
  const Vector &keys = maps.child(0).child(0);
  Type type = keys.type();
  bool isText = type.isText();
  auto [offset, length] = maps.get<ListSlot>(row);
  for (size_t entry = offset; entry < offset + length; ++entry)
    if (!keys.isNull(entry) && (isText ? keys.get<std::string_view>(entry) == wanted.get<std::string_view>(row)
                                       : equalsInJava(keys.get<Value>(entry), wanted.get<Value>(row), type)))
      return entry;
  return std::nullopt;
}

void valueAt(Vectors arguments, Vector &result, size_t rows) {
  for (size_t row = 0; row < rows; ++row) {
    std::optional<size_t> entry = findEntry(*arguments[0], *arguments[1], row);
    result.set(row, entry ? arguments[0]->child(0).child(1).get<Value>(*entry) : Value());
  }
}

void elementType(std::span<const Argument> arguments, CallTypes &types) {
  needCollection(arguments[0]);
  types.result = arguments[0].type.element();
}

void valueType(std::span<const Argument> arguments, CallTypes &types) {
  needCollection(arguments[0]);
  Type map = arguments[0].type;
  if (!convertsImplicitly(arguments[1].type, map.key()))
    throw Failure("the keys of this map are {}, not {}", map.key(), arguments[1].type)
        .help("cast the key to {}", map.key());
  types.parameters[1] = map.key();
  types.result = map.value();
}

/// One field of each struct in an array, or of each entry of a map. `ifNull` stands for a NULL collection.
Kernel column(size_t field, Value ifNull) {
  return [field, ifNull = std::move(ifNull)](Vectors arguments, Vector &result, size_t rows) {
    const Vector &lists = *arguments[0];
    for (size_t row = 0; row < rows; ++row) {
      if (lists.isNull(row)) {
        result.set(row, ifNull);
        continue;
      }
      auto [offset, length] = lists.get<ListSlot>(row);
      size_t start = result.setList(row, length);
      const Vector &records = lists.child(0);
      for (size_t index = 0; index < length; ++index)
        result.child(0).set(start + index,
                            records.isNull(offset + index) ? Value() : records.child(field).get<Value>(offset + index));
    }
  };
}

Kernel fieldKernel(const CallSite &site) {
  if (site.type(0).is(TypeKind::Array))
    return column(fieldIndex(site.type(0).element(), site.known(1)->string()), {});
  return [field = fieldIndex(site.type(0), site.known(1)->string())](Vectors arguments, Vector &result, size_t rows) {
    for (size_t row = 0; row < rows; ++row)
      result.set(row, arguments[0]->isNull(row) ? Value() : arguments[0]->child(field).get<Value>(row));
  };
}

void fieldType(std::span<const Argument> arguments, CallTypes &types) {
  Type whole = arguments[0].type;
  Type record = whole.is(TypeKind::Array) ? whole.element() : whole;
  const std::string &name = arguments[1].constant->string();
  if (!record.is(TypeKind::Struct))
    throw Failure("a value of type {} has no field `{}`", whole, name)
        .help("{}", whole.is(TypeKind::Map) ? fmt::format("a map's value is written `['{}']`", name)
                                            : "only a struct, or an array of structs, has fields");
  Type field = record.fields()[fieldIndex(record, name)].type;
  types.result = whole == record ? field : Type::array(field);
}

/// The keys of a map at 0, and its values at 1.
Overload mapPart(std::string_view signature, size_t part) {
  return {signature, [part](const CallSite &) { return column(part, Value::Items()); },
          [part](std::span<const Argument> arguments, CallTypes &types) {
            needCollection(arguments[0]);
            types.result = Type::array(arguments[0].type.element().fields()[part].type);
          }};
}

} // namespace

void addAccess(Registry &registry) {
  registry.add(
      {.name = "index",
       .op = Op::Index,
       .doc = "Written `a[i]`: an array's element, counted from 0, or a map's value; NULL if there is none.",
       .overloads = {
           {"(array, int index) -> its element", [](const CallSite &) -> Kernel { return elementAt; }, elementType},
           {"(map, scalar key) -> its value", [](const CallSite &) -> Kernel { return valueAt; }, valueType}}});
  registry.add({.name = ".",
                .op = Op::Field,
                .doc = "Written `s.name`: a struct's field, or an array of that field of each struct in an array.",
                .overloads = {{"(any record, const string name) -> its field", fieldKernel, fieldType}}});
  registry.add({.name = "size",
                .doc = "How many elements or entries there are; -1 for NULL.",
                .overloads = {{"(array|map) -> int", [](std::optional<ListSlot> list) {
                                 return list ? static_cast<int32_t>(list->length) : -1;
                               }}}});
  registry.add({.name = "map_keys",
                .doc = "The keys of a map; none for NULL.",
                .overloads = {mapPart("(map) -> an array of its keys", 0)}});
  registry.add({.name = "map_values",
                .doc = "The values of a map; none for NULL.",
                .overloads = {mapPart("(map) -> an array of its values", 1)}});
  registry.add({.name = "typeof",
                .doc = "The type of the argument, as Hive spells it.",
                .overloads = {{"(any value) -> string", [](const CallSite &site) {
                                 return rowKernel([name = std::string_view(site.type(0).str())] { return name; });
                               }}}});
}

} // namespace eltc::collections
