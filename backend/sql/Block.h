#pragma once

#include "backend/sql/Layout.h"

#include <llvm/ADT/DenseMap.h>

namespace eltc::sql {

/// A table, a subquery or a lateral view in a FROM clause.
struct Input {
  Source source;
  std::string alias;
  /// Of a subquery: its own text, which says all that a SELECT of just its columns would.
  std::string query;
  /// Set if `query` is a chain of this operation.
  std::optional<ir::SetKind> chain;
};

/// What a column is in the SELECT that holds it: a column of an input, or else computed.
struct Definition {
  const Input *input = nullptr;
  std::string name;
  std::string accessor;

  std::variant<std::monostate, const ir::Expr *, const ir::AggregateCall *, const ir::WindowCall *, Sql> value;
  /// How many nodes it has once all that it reads is written out.
  size_t size = 1;
  /// How often the SELECT has it written out so far.
  size_t uses = 0;
  bool deterministic = true;
  bool constant = false;
  bool windowed = false;
};

using Definitions = llvm::DenseMap<ir::ColumnId, Definition>;

/// A SELECT that is still open. It has no select list: that is chosen when it is printed.
struct Block {
  /// The last part of it that is in use, in the order in which SQL evaluates them.
  enum class Stage : uint8_t { Rows, Grouped, Windowed, Ordered };

  struct OrderKey {
    ir::ColumnId column;
    std::string direction;
  };

  Stage stage = Stage::Rows;
  /// What to call it as a subquery.
  std::string alias;
  std::vector<Input *> inputs;
  /// The joins or the lateral views that follow the first input.
  std::string joins;
  std::string laterals;
  ir::Exprs where;

  /// The keys, as columns. A grouped block without any gives one row.
  ir::Columns groupBy;
  const std::vector<std::vector<size_t>> *groupingSets = nullptr;
  bool hasAggregates = false;
  ir::Exprs having;

  /// Whether `orderBy` holds only within each part that `distributeBy` makes.
  bool distributes = false;
  ir::Columns distributeBy;
  std::vector<OrderKey> orderBy;
  std::optional<uint64_t> limit;
  /// Whether nothing but joins and filters came before the order.
  bool ordersPlainRows = false;

  /// Whether it groups without keys, and so gives one row.
  bool isTotal() const { return stage == Stage::Grouped && groupBy.empty(); }
  /// Whether it only reads one input.
  bool isBare() const { return stage == Stage::Rows && inputs.size() == 1 && where.empty(); }
};

/// Prints a Block, or expressions inside it.
class BlockPrinter : public Scope {
public:
  BlockPrinter(const Block &block, const Definitions &definitions, Spelling &spelling);

  Sql print(const ir::Expr *expr) override;
  const ir::Expr *inlined(const ir::Expr *expr) const override;
  Sql print(ir::ColumnId column);
  std::vector<Sql> print(const ir::Exprs &exprs);

  /// The input as FROM and JOIN name it.
  std::string reference(const Input &input);

  /// The columns that the block's order needs in the select list, and that are not among these.
  ir::Columns missingKeys(const ir::Columns &columns, const Names &names);
  /// The whole SELECT.
  std::string select(const ir::Columns &columns, const Names &names, bool withFrom = true);
  /// The clauses from FROM to HAVING, each after a line break.
  std::string body(bool withFrom = true, bool withGroupBy = true);

private:
  std::vector<std::string> texts(const ir::Columns &columns);
  bool isShadowed(const Names &read, const ir::Columns &columns, const Names &names) const;
  bool isDistinct(const ir::Columns &columns, const std::vector<std::string> &items);
  std::string order(const std::vector<std::string> &items, const Names &names);

  const Block &block_;
  const Definitions &definitions_;
  Spelling &spelling_;
  bool qualified_;
  /// The inputs' columns that were printed.
  Names read_;
};

} // namespace eltc::sql
