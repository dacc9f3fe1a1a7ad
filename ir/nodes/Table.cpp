#include "ir/nodes/Table.h"

#include <llvm/ADT/StringRef.h>

#include <algorithm>

namespace eltc::ir {

bool Constraint::isEnforced() const {
  bool disabled = std::ranges::any_of(options, [](auto &word) { return word == "disable" || word == "not enforced"; });
  return !disabled && (kind == Kind::NotNull || kind == Kind::Check);
}

Type Table::effectiveType(size_t column) const {
  return storage.serde == openCsvSerde && column < dataColumnCount() ? TypeKind::String : columns[column].type;
}

std::optional<std::string> Table::property(std::string_view key) const {
  for (const Properties *place : {&properties, &storage.serdeProperties})
    if (auto found = place->find(key); found != place->end())
      return found->second;
  return std::nullopt;
}

bool Table::keepsFilesWhenDropped() const {
  return external && !llvm::StringRef(property("external.table.purge").value_or("")).equals_insensitive("true");
}

} // namespace eltc::ir
