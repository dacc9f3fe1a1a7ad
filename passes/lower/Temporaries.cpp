#include "passes/lower/Temporaries.h"

#include <llvm/ADT/STLExtras.h>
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

/// The user's name where Hive takes it for a column, with a number if it is taken.
std::string storedName(const std::string &wanted, const std::vector<std::string> &taken) {
  auto isWordLetter = [](char letter) { return llvm::isAlnum(letter) || letter == '_'; };
  bool isPlain = !wanted.empty() && llvm::isAlpha(wanted[0]) && std::ranges::all_of(wanted, isWordLetter);
  std::string stem = isPlain ? llvm::StringRef(wanted).lower() : "value";
  std::string name = stem;
  for (size_t number = 2; llvm::is_contained(taken, name); ++number)
    name = fmt::format("{}_{}", stem, number);
  return name;
}

} // namespace

StoredRows::StoredRows(const Rel *rel, size_t number, PassContext &context) : builder_(context.builder), rel_(rel) {
  Table table{.span = rel->span,
              .name = {.table = fmt::format("eltc_rows_{}", number)},
              .temporary = true,
              .storage = {.format = FileFormat::Orc}};
  Query &query = materialize_.query;
  std::vector<Item> computed;
  auto store = [&](const std::string &name, const Expr *value) {
    ColumnId column = value->column;
    if (column == nullptr)
      column = computed.emplace_back(builder_.column(name, value->type), value).column;
    table.columns.push_back({query.names.emplace_back(storedName(name, query.names)), value->type});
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
