#include "ir/functions/collections/Collections.h"
#include "ir/support/Failure.h"

namespace eltc::collections {
namespace {

void unionType(std::span<const Argument> arguments, CallTypes &types) {
  types.result = Type::unionOf({types.parameters.begin() + 1, types.parameters.end()});
  if (arguments[0].type.is(TypeKind::Void))
    throw Failure("the tag of a union cannot be NULL");
}

Value::Items makeUnion(std::optional<int32_t> tag, Rest choices) {
  if (!tag || *tag < 0 || std::cmp_greater_equal(*tag, choices.size()))
    throw Failure("the tag of this union must be from 0 to {}", choices.size() - 1);
  Value::Items items(choices.size() + 1);
  items[0] = *tag;
  items[*tag + 1] = choices.get(*tag);
  return items;
}

/// With a struct for each union in it.
Type spreadType(Type type) {
  if (type.is(TypeKind::Array))
    return Type::array(spreadType(type.element()));
  if (type.is(TypeKind::Map))
    return Type::map(type.key(), spreadType(type.value()));
  if (type.isScalar())
    return type;
  std::vector<Field> fields;
  for (const Field &field : type.fields())
    fields.push_back(
        {type.is(TypeKind::Union) ? fmt::format("tag_{}", fields.size()) : field.name, spreadType(field.type)});
  return Type::structOf(std::move(fields));
}

Value spread(const Value &value, Type type) {
  if (value.isNull() || type.isScalar())
    return value;
  bool isList = type.is(TypeKind::Array) || type.is(TypeKind::Map);
  Value::Items items;
  for (const Value &item : std::span(value.items()).subspan(type.is(TypeKind::Union) ? 1 : 0))
    items.push_back(spread(item, isList ? type.element() : type.fields()[items.size()].type));
  return items;
}

void allChoicesType(std::span<const Argument> arguments, CallTypes &types) {
  types.result = spreadType(arguments[0].type);
  if (types.result == arguments[0].type)
    throw Failure("there is no union in a value of type {}", types.result);
}

void oneChoiceType(std::span<const Argument> arguments, CallTypes &types) {
  needCollection(arguments[0]);
  std::span<const Field> choices = arguments[0].type.fields();
  const Value &tag = *arguments[1].constant;
  if (tag.isNull() || tag.integer() < 0 || tag.integer() >= std::ssize(choices))
    throw Failure("the tags of {} are from 0 to {}", arguments[0].type, choices.size() - 1);
  types.result = choices[tag.integer()].type;
}

} // namespace

void addUnions(Registry &registry) {
  registry.add({.name = "create_union",
                .doc = "A union of the choices' types, which holds the choice that the tag counts to from 0.",
                .overloads = {{"(int as int tag, any choice...) -> a union", makeUnion, unionType}}});
  registry.add(
      {.name = "extract_union",
       .doc = "A union's value if it has the tag; or the argument with a struct of `tag_0`, `tag_1`... for each "
              "union in it.",
       .overloads = {{"(uniontype, const int as int tag) -> that choice",
                      [](const Value &choices, int32_t tag) { return choices.items()[tag + 1]; }, oneChoiceType},
                     {"(uniontype|array|map|struct) -> the same without unions",
                      [](const CallSite &site) {
                        return rowKernel([type = site.type(0)](const Value &value) { return spread(value, type); });
                      },
                      allChoicesType}}});
}

} // namespace eltc::collections
