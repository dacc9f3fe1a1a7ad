#include "backend/formats/Layout.h"

#include "backend/formats/SerDe.h"

#include <llvm/ADT/StringRef.h>

namespace eltc::formats {

Layout Layout::of(const ir::Table &table) {
  Layout layout{.name = table.name.str(), .storage = table.storage, .properties = table.properties};
  for (size_t column = 0; column < table.dataColumnCount(); ++column)
    layout.columns.push_back({table.columns[column].name, table.effectiveType(column)});
  return layout;
}

Layout Layout::ofScriptInput(std::vector<Field> columns) {
  Layout layout = ofScriptOutput(std::move(columns));
  layout.storage.serde = scriptInputSerde;
  return layout;
}

Layout Layout::ofScriptOutput(std::vector<Field> columns) {
  return {.name = "transform", .columns = std::move(columns), .properties = {{"field.delim", "\t"}}};
}

std::optional<size_t> Layout::find(std::string_view column) const {
  for (size_t index = 0; index < columns.size(); ++index)
    if (columns[index].name == column)
      return index;
  return std::nullopt;
}

std::optional<std::string> Layout::property(std::string_view key) const {
  for (const ir::Properties *place : {&properties, &storage.serdeProperties})
    if (auto found = place->find(key); found != place->end())
      return found->second;
  return std::nullopt;
}

bool Layout::isTrue(std::string_view key, bool byDefault) const {
  std::optional<std::string> value = property(key);
  return value ? llvm::StringRef(*value).equals_insensitive("true") : byDefault;
}

} // namespace eltc::formats
