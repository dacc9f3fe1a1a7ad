#pragma once

#include "ir/plugin/Registry.h"

// The groups of functions over arrays, maps, structs and unions, a file each.

namespace eltc::collections {

void addConstructors(Registry &registry);
void addAccess(Registry &registry);
void addArrays(Registry &registry);
void addUnions(Registry &registry);
void addTableFunctions(Registry &registry);

/// Where a struct has the field, in any case. Throws a Failure if it has none.
size_t fieldIndex(Type record, std::string_view name);

/// As keys and members of sets are compared: unlike Value's, this equality joins the two zeros and holds for no NaN.
inline bool equalsInJava(const Value &left, const Value &right, Type type) {
  return type.isFloating() && !left.isNull() && !right.isNull() ? left.real() == right.real() : left == right;
}

/// Throws a Failure for a bare NULL, which Hive does not take for a collection.
void needCollection(const Argument &argument);

} // namespace eltc::collections
