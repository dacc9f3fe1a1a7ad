#include "ir/functions/collections/Collections.h"

#include "ir/functions/BuiltIns.h"
#include "ir/support/Failure.h"

#include <llvm/ADT/StringRef.h>

namespace eltc {

size_t collections::fieldIndex(Type record, std::string_view name) {
  for (size_t index = 0; index < record.fields().size(); ++index)
    if (llvm::StringRef(name).equals_insensitive(record.fields()[index].name))
      return index;
  throw Failure("`{}` has no field `{}`", record, name);
}

void collections::needCollection(const Argument &argument) {
  if (argument.type.is(TypeKind::Void))
    throw Failure("Hive takes no bare NULL for an array, a map or a struct");
}

void addCollectionFunctions(Registry &registry) {
  using namespace collections;
  registry.beginFamily("Collections");
  for (auto *addGroup : {addConstructors, addAccess, addArrays, addUnions})
    addGroup(registry);
  registry.beginFamily("Table functions");
  addTableFunctions(registry);
}

} // namespace eltc
