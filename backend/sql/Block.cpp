#include "backend/sql/Block.h"

#include "ir/support/Match.h"

#include <fmt/format.h>
#include <llvm/ADT/STLExtras.h>

#include <algorithm>

namespace eltc::sql {

using namespace ir;

BlockPrinter::BlockPrinter(const Block &block, const Definitions &definitions, Spelling &spelling)
    : block_(block), definitions_(definitions), spelling_(spelling), qualified_(block.inputs.size() > 1) {
  // Alone, `s.x` would be read as a column of the input `s`, and not as a field of its column `s`.
  for (const Input *input : block.inputs)
    qualified_ |= llvm::is_contained(input->source.columns, input->alias) ||
                  llvm::is_contained(input->source.columns, input->source.name);
}

Sql BlockPrinter::print(const Expr *expr) {
  return expr->column != nullptr ? print(expr->column) : spelling_.expression(*expr, *this);
}

const Expr *BlockPrinter::inlined(const Expr *expr) const {
  const auto *value =
      expr->column != nullptr ? std::get_if<const Expr *>(&definitions_.at(expr->column).value) : nullptr;
  return value != nullptr ? *value : expr;
}

Sql BlockPrinter::print(ColumnId column) {
  const Definition &definition = definitions_.at(column);
  return match(
      definition.value, [&](const Expr *expr) { return print(expr); }, [&](const Sql &text) { return text; },
      [&](const AggregateCall *call) { return spelling_.aggregate(*call, *this); },
      [&](const WindowCall *call) { return spelling_.window(*call, *this); },
      [&](std::monostate) {
        std::string text = spelling_.identifier(read_.emplace_back(definition.name));
        if (qualified_)
          text = spelling_.identifier(definition.input->alias) + "." + text;
        return Sql{definition.accessor.empty() ? text : "(" + text + ")" + definition.accessor};
      });
}

std::vector<Sql> BlockPrinter::print(const Exprs &exprs) {
  std::vector<Sql> printed;
  printed.reserve(exprs.size());
  for (const Expr *expr : exprs)
    printed.push_back(print(expr));
  return printed;
}

std::vector<std::string> BlockPrinter::texts(const Columns &columns) {
  std::vector<std::string> printed;
  printed.reserve(columns.size());
  for (ColumnId column : columns)
    printed.push_back(print(column).text);
  return printed;
}

std::string BlockPrinter::reference(const Input &input) {
  bool needsAlias = input.source.name.empty() || (qualified_ && input.alias != input.source.name);
  return needsAlias ? input.source.text + " " + spelling_.identifier(input.alias) : input.source.text;
}

/// Whether the select list gives one of these names of the inputs to something else.
bool BlockPrinter::isShadowed(const Names &read, const Columns &columns, const Names &names) const {
  for (auto [column, name] : llvm::zip(columns, names))
    if (const Definition &definition = definitions_.at(column);
        (definition.name != name || !definition.accessor.empty()) && llvm::is_contained(read, name))
      return true;
  return false;
}

Columns BlockPrinter::missingKeys(const Columns &columns, const Names &names) {
  Columns keys = block_.distributeBy;
  for (const Block::OrderKey &key : block_.orderBy)
    keys.push_back(key.column);
  if (keys.empty())
    return {};
  std::vector<std::string> shown = texts(columns);
  read_.clear();
  Columns missing;
  for (ColumnId key : keys) {
    size_t readBefore = read_.size();
    if (std::string text = print(key).text; llvm::is_contained(shown, text)) {
      read_.resize(readBefore);
    } else {
      shown.push_back(std::move(text));
      missing.push_back(key);
    }
  }
  bool mayHide = !block_.distributes && block_.ordersPlainRows && spelling_.sortsByHiddenKeys() &&
                 !isShadowed(read_, columns, names);
  return mayHide ? Columns() : missing;
}

/// A grouping without aggregates only removes duplicates, if all its keys are shown.
bool BlockPrinter::isDistinct(const Columns &columns, const std::vector<std::string> &items) {
  return !block_.groupBy.empty() && !block_.hasAggregates && block_.groupingSets == nullptr && block_.having.empty() &&
         std::ranges::all_of(columns, [&](ColumnId column) { return definitions_.at(column).deterministic; }) &&
         std::ranges::all_of(texts(block_.groupBy), [&](auto &key) { return llvm::is_contained(items, key); });
}

std::string BlockPrinter::select(const Columns &columns, const Names &names, bool withFrom) {
  // HAVING sees the names of the select list too.
  read_.clear();
  print(block_.having);
  qualified_ |= isShadowed(read_, columns, names);

  std::vector<std::string> values = texts(columns);
  std::vector<std::string> items;
  for (auto [column, value, name] : llvm::zip(columns, values, names)) {
    const Definition &definition = definitions_.at(column);
    bool keepsName = definition.name == name && definition.accessor.empty();
    items.push_back(keepsName ? value : value + " AS " + spelling_.identifier(name));
  }
  if (items.empty())
    items.emplace_back("1 AS one");
  bool distinct = isDistinct(columns, values);
  std::string text = listClause(distinct ? "SELECT DISTINCT" : "SELECT", items);
  text += body(withFrom, !distinct);
  return text + order(values, names);
}

std::string BlockPrinter::body(bool withFrom, bool withGroupBy) {
  std::string text;
  if (withFrom && !block_.inputs.empty())
    text += "\nFROM " + reference(*block_.inputs[0]) + block_.joins + block_.laterals;
  if (!block_.where.empty())
    text += "\n" + conditionClause("WHERE", print(block_.where));
  if (block_.groupingSets != nullptr) {
    text += "\nGROUP BY " + spelling_.groupingSets(texts(block_.groupBy), *block_.groupingSets);
  } else if (withGroupBy && !block_.groupBy.empty()) {
    std::vector<std::string> keys;
    for (std::string &key : texts(block_.groupBy))
      if (!llvm::is_contained(keys, key))
        keys.push_back(std::move(key));
    text += "\n" + listClause("GROUP BY", keys);
  }
  if (!block_.having.empty())
    text += "\n" + conditionClause("HAVING", print(block_.having));
  return text;
}

std::string BlockPrinter::order(const std::vector<std::string> &items, const Names &names) {
  auto keyText = [&](ColumnId key) {
    std::string text = print(key).text;
    auto item = std::ranges::find(items, text);
    return item == items.end() ? text : spelling_.identifier(names[item - items.begin()]);
  };
  std::vector<std::string> by;
  std::vector<std::string> keys;
  for (ColumnId column : block_.distributeBy)
    by.push_back(keyText(column));
  for (const Block::OrderKey &key : block_.orderBy)
    keys.push_back(keyText(key.column) + key.direction);
  std::string text;
  if (block_.distributes)
    text = spelling_.distribute(by, keys);
  else if (!keys.empty())
    text = listClause("ORDER BY", keys);
  if (!text.empty())
    text.insert(0, "\n");
  return block_.limit ? fmt::format("{}\nLIMIT {}", text, *block_.limit) : text;
}

} // namespace eltc::sql
