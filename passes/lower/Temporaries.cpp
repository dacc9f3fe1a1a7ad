#include "passes/lower/Temporaries.h"

#include <llvm/ADT/StringExtras.h>

#include <algorithm>

namespace eltc::passes {

using namespace ir;

namespace {

bool fitsInFile(Type type) {
  if (type.is(TypeKind::Array) || type.is(TypeKind::Map))
    return fitsInFile(type.element());
  return !type.is(TypeKind::Void) && !type.isInterval() && std::ranges::all_of(type.fields(), fitsInFile, &Field::type);
}

/// The user's name where Hive takes it for a column, made unique by its position.
std::string storedName(const std::string &name, size_t position) {
  bool isPlain = std::ranges::all_of(name, [](char letter) { return llvm::isAlnum(letter) || letter == '_'; });
  return fmt::format("{}_{}", isPlain ? name : "value", position + 1);
}

} // namespace

StoredRows::StoredRows(const Rel *rel, PassContext &context) : builder_(context.builder), rel_(rel) {
  Table table{.span = rel->span,
              .name = {.table = fmt::format("eltc_rows_{}", builder_.nextSharedNumber() + 1)},
              .temporary = true,
              .storage = {.format = FileFormat::Orc}};
  Query &query = materialize_.query;
  std::vector<Item> computed;
  auto store = [&](const std::string &name, const Expr *value) {
    ColumnId column = value->column;
    if (column == nullptr)
      column = computed.emplace_back(builder_.column(name, value->type), value).column;
    table.columns.push_back({query.names.emplace_back(storedName(name, query.columns.size())), value->type});
    query.columns.push_back(column);
  };
  for (ColumnId column : rel->columns) {
    bool asText = column->type.isScalar() && !fitsInFile(column->type);
    if (!asText && !fitsInFile(column->type))
      context.diagnostics
          .error("unstorable-column", rel->span, "these rows must be stored for their readers, and no file holds {}",
                 column->type)
          .help("cast `{}`, or compute it after the stages that share the rows", column->name);
    store(column->name, builder_.convert(builder_.read(column), asText ? TypeKind::String : column->type));
  }
  if (rel->columns.empty())
    store("present", builder_.boolean(true));
  query.rel = builder_.extend(rel, computed);
  materialize_.table = builder_.own(std::move(table));
}

const Rel *StoredRows::read() const {
  const Rel *scan = builder_.scan(materialize_.table, materialize_.table->name.table, rel_->span);
  Project restored;
  for (auto [model, stored] : llvm::zip(rel_->columns, scan->columns))
    restored.items.push_back({builder_.columnLike(model), model->type.is(TypeKind::Void)
                                                              ? builder_.null(TypeKind::Void)
                                                              : builder_.convert(builder_.read(stored), model->type)});
  return builder_.rel(std::move(restored), {scan}, rel_->span);
}

} // namespace eltc::passes
