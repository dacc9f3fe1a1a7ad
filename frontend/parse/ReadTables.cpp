#include "frontend/parse/Reader.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringRef.h>

namespace eltc::parse {

void Reader::reportRepeat(const antlr4::ParserRuleContext *clause) {
  const Token &first = tokenOf(clause->start);
  if (first.is(G::OPEN_PAREN)) {
    diagnostics_.error("repeated-clause", first.span, "the columns are listed twice").help("make one list of them");
    return;
  }
  const Token &second = tokens_[first.index + 1];
  Span words = second.is(G::BY, G::AS, G::FORMAT) ? first.span.through(second.span) : first.span;
  diagnostics_.error("repeated-clause", words, "`{}` is given twice", words.text()).help("keep one of them");
}

ast::Properties Reader::read(G::PropertiesContext *node) {
  ast::Properties properties;
  for (G::PropertyContext *property : node->property())
    properties.push_back({string(property->key), string(property->value)});
  return properties;
}

ast::Database Reader::database(G::NameContext *name, const std::vector<G::DatabaseClauseContext *> &clauses) {
  ast::Database database{read(name)};
  for (G::DatabaseClauseContext *clause : clauses) {
    const Token &word = tokenOf(clause->start);
    if (word.is(G::WITH))
      llvm::append_range(database.properties, read(clause->hiveDatabaseClause()->properties()));
    else
      once(word.is(G::NAMED)      ? database.named
           : word.is(G::COMMENT)  ? database.comment
           : word.is(G::LOCATION) ? database.location
                                  : database.managedLocation,
           string(clause->stop), clause);
  }
  return database;
}

ast::Table Reader::table(const std::vector<G::TableKindContext *> &kinds, G::TableContext *node) {
  ast::Table table{read(node->qualifiedName())};
  for (G::TableKindContext *kind : kinds) {
    table.external |= tokenOf(kind->start).is(G::EXTERNAL);
    table.temporary |= tokenOf(kind->start).is(G::TEMPORARY);
    table.transactional |= tokenOf(kind->start).is(G::TRANSACTIONAL);
  }
  for (G::TableClauseContext *clause : node->tableClause()) {
    if (G::HiveTableClauseContext *hives = clause->hiveTableClause())
      addClause(table, hives);
    else if (tokenOf(clause->start).is(G::NAMED))
      once(table.named, string(clause->stop), clause);
    else
      once<uint64_t>(table.rows, count(clause->stop), clause);
  }
  return table;
}

void Reader::addClause(ast::Table &table, G::HiveTableClauseContext *node) {
  switch (node->start->getType()) {
  case G::OPEN_PAREN:
    if (!table.columns.empty())
      return reportRepeat(node);
    for (G::TableElementContext *element : node->tableElement()) {
      if (G::ColumnContext *declared = element->column())
        table.columns.push_back(typedColumn(declared, &table.constraints));
      else
        table.constraints.push_back(read(element->tableConstraint()));
    }
    return;
  case G::LIKE:
    return once(table.like, read(node->qualifiedName()), node);
  case G::COMMENT:
    return once(table.comment, string(node->stop), node);
  case G::LOCATION:
    return once(table.location, string(node->stop), node);
  case G::PARTITIONED:
    if (!table.partitionedBy.empty())
      return reportRepeat(node);
    for (G::ColumnContext *key : node->columns()->column())
      table.partitionedBy.push_back(column(key, &table.constraints));
    return;
  case G::CLUSTERED:
    return once(table.buckets, buckets(node), node);
  case G::SKEWED: {
    ast::Skew skew{read(node->names())};
    for (const ast::Expr *value : read(node->expressions()))
      skew.values.push_back(value->as<ast::Tuple>() != nullptr ? value->as<ast::Tuple>()->items : ast::Exprs{value});
    return once(table.skew, std::move(skew), node);
  }
  case G::TBLPROPERTIES:
    return llvm::append_range(table.properties, read(node->properties()));
  default:
    if (table.skew && tokenOf(node->stop).is(G::DIRECTORIES))
      table.skew->storedAsDirectories = true;
    else
      addClause(table.storage, node->storageClause());
  }
}

ast::Buckets Reader::buckets(G::HiveTableClauseContext *node) {
  ast::Buckets buckets{.columns = read(node->names()),
                       .count = static_cast<uint64_t>(count(node->NUMBER()->getSymbol())),
                       .span = spanOf(node)};
  for (G::SortColumnContext *key : node->sortColumn()) {
    bool descending = key->DESC() != nullptr;
    if (key->NULLS() != nullptr && descending != (key->LAST() != nullptr))
      diagnostics_.error("misplaced-clause", spanOf(key), "in a bucket, Hive sorts NULL as the least value")
          .help("leave out `nulls {}`", spanOf(key->stop).text());
    buckets.sortedBy.push_back({read(key->name()), descending});
  }
  return buckets;
}

void Reader::addClause(ast::Storage &storage, G::StorageClauseContext *node) {
  storage.span = storage.span ? storage.span.through(spanOf(node)) : spanOf(node);
  if (G::SerdePropertiesContext *properties = node->serdeProperties())
    llvm::append_range(storage.serdeProperties, read(properties->properties()));

  if (tokenOf(node->start).is(G::ROW)) {
    if (storage.delimited || storage.serde)
      reportRepeat(node);
    else if (node->serde != nullptr)
      storage.serde = string(node->serde);
    else
      storage.delimited = delimited(node);
  } else if (node->handler != nullptr) {
    once(storage.handler,
         tokenOf(node->handler).is(G::STRING) ? string(node->handler)
                                              : ast::String{{name(node->handler).text}, spanOf(node->handler)},
         node);
  } else if (node->DIRECTORIES() != nullptr) {
    diagnostics_.error("misplaced-clause", spanOf(node), "`stored as directories` belongs after `skewed by`");
  } else if (storage.format || storage.inputFormat) {
    reportRepeat(node);
  } else if (node->format != nullptr) {
    storage.format = name(node->format);
  } else {
    storage.inputFormat = string(node->reader);
    storage.outputFormat = string(node->writer);
  }
}

ast::Storage::Delimited Reader::delimited(G::StorageClauseContext *node) {
  ast::Storage::Delimited marks;
  for (G::DelimiterContext *delimiter : node->delimiter()) {
    const Token &word = tokenOf(delimiter->start);
    once(word.is(G::FIELDS)       ? marks.fields
         : word.is(G::COLLECTION) ? marks.collectionItems
         : word.is(G::MAP)        ? marks.mapKeys
         : word.is(G::LINES)      ? marks.lines
         : word.is(G::ESCAPED)    ? marks.escape
                                  : marks.null,
         string(delimiter->stop), delimiter);
  }
  return marks;
}

template <typename Node> ast::Constraint Reader::constraint(Node *node, ast::Names columns) {
  using enum ast::Constraint::Kind;
  ast::Constraint result{.kind = ForeignKey,
                         .name = maybe(node->name()),
                         .columns = std::move(columns),
                         .expr = orEmpty(node->expression()),
                         .span = spanOf(node)};
  if (G::ReferenceContext *reference = node->reference()) {
    result.referencedTable = read(reference->qualifiedName());
    result.referencedColumns = read(reference->names());
  } else {
    const Token &word = tokenOf(node->kind);
    result.kind = word.is(G::NOT)       ? NotNull
                  : word.is(G::DEFAULT) ? Default
                  : word.is(G::CHECK)   ? Check
                  : word.is(G::UNIQUE)  ? Unique
                                        : PrimaryKey;
  }
  for (G::ConstraintOptionContext *option : node->constraintOption())
    result.options.push_back({(option->start != option->stop ? "not " : "") + name(option->stop).text, spanOf(option)});
  return result;
}

ast::Constraint Reader::read(G::TableConstraintContext *node) { return constraint(node, orEmpty(node->names())); }

/// Without `constraints`, the column can have none.
ast::Column Reader::column(G::ColumnContext *node, std::vector<ast::Constraint> *constraints) {
  ast::Column column{read(node->name()), maybe(node->type())};
  for (G::ColumnClauseContext *clause : node->columnClause()) {
    const Token &word = tokenOf(clause->start);
    if (word.is(G::NAMED, G::COMMENT)) {
      once(word.is(G::NAMED) ? column.named : column.comment, string(clause->stop), clause);
    } else if (word.is(G::DISTINCT)) {
      once<uint64_t>(column.distinct, count(clause->stop), clause);
    } else if (constraints == nullptr) {
      diagnostics_.error("misplaced-clause", spanOf(clause), "only a table's columns have constraints")
          .help("a `check` stage tests the rows");
    } else {
      G::ColumnConstraintContext *rule = clause->hiveColumnClause()->columnConstraint();
      constraints->push_back(constraint(rule, {column.name}));
      if (G::UnaryContext *value = rule->unary())
        constraints->back().expr = read(value);
    }
  }
  return column;
}

ast::Column Reader::typedColumn(G::ColumnContext *node, std::vector<ast::Constraint> *constraints) {
  ast::Column result = column(node, constraints);
  if (!result.type) {
    diagnostics_.error("missing-type", result.name.span, "the column `{}` needs a type", result.name.text)
        .help("write it after the name: `{} string`", result.name.span.text());
    result.type = {Type(), result.name.span};
  }
  return result;
}

ast::HBaseTable Reader::read(G::HbaseTableContext *node) {
  ast::HBaseTable table{read(node->qualifiedName()), maybe(node->STRING()), all(node->hbaseColumn())};
  for (G::FamilyContext *family : node->family())
    table.families.push_back({read(family->name()), settings(family->settings())});
  return table;
}

ast::HBaseTable::Column Reader::read(G::HbaseColumnContext *node) {
  ast::HBaseTable::Column column{read(node->name()), read(node->type())};
  for (G::HbaseClauseContext *clause : node->hbaseClause()) {
    const Token &word = tokenOf(clause->start);
    column.key |= word.is(G::KEY);
    column.cellTimestamp |= word.is(G::CELL);
    if (word.is(G::IN, G::ENCODING))
      once(word.is(G::IN) ? column.family : column.encoding, name(clause->stop), clause);
    else if (word.is(G::NAMED, G::COMMENT))
      once(word.is(G::NAMED) ? column.named : column.comment, string(clause->stop), clause);
  }
  return column;
}

} // namespace eltc::parse
