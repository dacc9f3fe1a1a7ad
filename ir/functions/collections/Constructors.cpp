#include "ir/functions/collections/Collections.h"
#include "ir/support/Failure.h"
#include "ir/types/Conversion.h"

#include <llvm/ADT/StringRef.h>

#include <algorithm>

namespace eltc::collections {
namespace {

/// Gives every `step`th argument from `first` their common type, which for nothing but NULLs is string.
Type unite(std::string_view what, std::span<const Argument> arguments, size_t first, size_t step, CallTypes &types) {
  Type common = TypeKind::Void;
  for (size_t index = first; index < arguments.size(); index += step) {
    Type wider = commonType(common, arguments[index].type);
    if (!wider)
      throw Failure("{} cannot be both {} and {}", what, common, arguments[index].type).help("cast them to one type");
    common = wider;
  }
  if (common.is(TypeKind::Void))
    common = TypeKind::String;
  for (size_t index = first; index < arguments.size(); index += step)
    types.parameters[index] = common;
  return common;
}

void needPairs(std::string_view function, std::string_view first, std::span<const Argument> arguments) {
  if (arguments.size() % 2 != 0)
    throw Failure("`{}` takes {} and values in turn, and its last has no value", function, first);
}

void arrayType(std::span<const Argument> arguments, CallTypes &types) {
  types.result = Type::array(unite("the elements of an array", arguments, 0, 1, types));
}

void mapType(std::span<const Argument> arguments, CallTypes &types) {
  needPairs("map", "keys", arguments);
  Type key = unite("the keys of a map", arguments, 0, 2, types);
  if (!key.isScalar())
    throw Failure("the keys of a map cannot be {}", key);
  types.result = Type::map(key, unite("the values of a map", arguments, 1, 2, types));
}

void structType(std::span<const Argument> arguments, CallTypes &types) {
  std::vector<Field> fields;
  for (const Argument &argument : arguments)
    fields.push_back({fmt::format("col{}", fields.size() + 1), argument.type});
  types.result = Type::structOf(std::move(fields));
}

void namedStructType(std::span<const Argument> arguments, CallTypes &types) {
  needPairs("named_struct", "names", arguments);
  std::vector<Field> fields;
  for (size_t index = 0; index < arguments.size(); index += 2) {
    const Value *name = arguments[index].constant;
    if (!arguments[index].type.isText() || name == nullptr || name->isNull())
      throw Failure("argument {} of `named_struct` names a field, so it must be a constant string", index + 1);
    fields.push_back({llvm::StringRef(name->string()).lower(), arguments[index + 1].type});
  }
  types.result = Type::structOf(std::move(fields));
}

Value::Items everyNth(Rest arguments, size_t step) {
  Value::Items items;
  items.reserve(arguments.size() / step);
  for (size_t index = step - 1; index < arguments.size(); index += step)
    items.push_back(arguments.get(index));
  return items;
}

/// A repeated key keeps its first place and takes its last value.
Value::Items makeMap(Rest arguments) {
  Value::Items entries;
  for (size_t index = 0; index < arguments.size(); index += 2) {
    Value key = arguments.get(index);
    auto place = std::ranges::find_if(
        entries, [&](const Value &entry) { return equalsInJava(entry.items()[0], key, arguments.type(0)); });
    if (place == entries.end())
      entries.emplace_back(Value::Items{key, arguments.get(index + 1)});
    else
      *place = Value::Items{place->items()[0], arguments.get(index + 1)};
  }
  return entries;
}

} // namespace

void addConstructors(Registry &registry) {
  auto all = [](Rest arguments) { return everyNth(arguments, 1); };
  registry.add({.name = "array",
                .doc = "An array of the arguments, in their common type.",
                .overloads = {{"([T element]...) -> array<T>", all, arrayType}}});
  registry.add({.name = "map",
                .doc = "A map of keys and values in turn; of equal keys, the last gives the value.",
                .overloads = {{"([any keys_and_values]...) -> a map", makeMap, mapType}}});
  registry.add({.name = "struct",
                .doc = "A struct whose fields are named `col1`, `col2` and so on.",
                .overloads = {{"(any field...) -> a struct", all, structType}}});
  registry.add({.name = "named_struct",
                .doc = "A struct of constant names and values in turn.",
                .overloads = {{"(any names_and_values...) -> a struct",
                               [](Rest arguments) { return everyNth(arguments, 2); }, namedStructType}}});
}

} // namespace eltc::collections
