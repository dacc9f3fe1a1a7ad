#pragma once

#include "ir/nodes/Expr.h"
#include "ir/nodes/Table.h"

#include <optional>
#include <variant>

namespace eltc::ir {

/// Defines `column` as `expr`. If `expr` is that very column, it is only passed on.
struct Item {
  ColumnId column;
  const Expr *expr;

  bool passesThrough() const { return expr->column == column; }
};

struct SortKey {
  const Expr *expr;
  bool descending = false;
  /// Always stated, since the targets' defaults differ.
  bool nullsFirst = false;
};

/// Reads a table. `columns[i]` is the table's column number `positions[i]`; there may be none.
struct Scan {
  const Table *table;
  std::string alias;
  Columns columns;
  std::vector<size_t> positions;
};

/// Rows of constant expressions that have their columns' types. There may be no rows, or no columns.
struct Values {
  Columns columns;
  std::vector<Exprs> rows;
};

/// Reads the map's Shared definition with this number: `columns[i]` is a new name for its `sources[i]`.
struct Ref {
  uint32_t shared;
  Columns columns;
  Columns sources;
};

struct Filter {
  const Expr *condition;
};

/// Gives exactly these columns. Each is computed once for a row, even if it is not deterministic.
struct Project {
  std::vector<Item> items;
  /// What the user called this relation, if anything: a hint for naming a subquery.
  std::string alias;
};

/// A semi or anti join gives the left columns only.
enum class JoinKind : uint8_t { Inner, Left, Right, Full, Semi, Anti };

struct Join {
  JoinKind kind;
  /// Null for a cross join.
  const Expr *condition;
};

struct AggregateCall {
  ColumnId column;
  const Expr *call;
  bool distinct = false;
};

/// Gives the keys, then the aggregates. With no keys it gives one row, even for no input.
struct Aggregate {
  /// With grouping sets, each key is a new column, since it can become NULL.
  std::vector<Item> keys;
  std::vector<AggregateCall> aggregates;
  /// Each set lists positions in `keys`. Empty for a plain grouping.
  std::vector<std::vector<size_t>> sets;
};

struct Frame {
  struct Bound {
    enum class Kind : uint8_t { UnboundedPreceding, Preceding, CurrentRow, Following, UnboundedFollowing };
    Kind kind;
    int64_t offset = 0;
    bool operator==(const Bound &) const = default;
  };

  /// ROWS, or else RANGE.
  bool rows = false;
  Bound start;
  Bound end;
};

struct WindowCall {
  ColumnId column;
  const Expr *call;
  bool distinct = false;
  Exprs partitionBy;
  std::vector<SortKey> orderBy;
  /// Without one: the whole partition, or with an order, up to the current row and its peers.
  std::optional<Frame> frame;
};

/// Adds a column for each call. The calls see the input only, not each other.
struct Window {
  std::vector<WindowCall> calls;
};

/// Pairs each input row with the rows that a table function makes of it. `columns` has one for each of its fields.
struct Lateral {
  const Expr *call;
  bool outer = false;
  std::string alias;
  Columns columns;
};

/// All but UnionAll remove duplicates, and take NULLs as equal.
enum class SetKind : uint8_t { UnionAll, Union, Intersect, Except };

/// `columns[i]` takes its values from `left[i]` and `right[i]`, which have its type.
struct SetOperation {
  SetKind kind;
  Columns columns;
  Columns left;
  Columns right;
};

/// Keeps the first `limit` rows by `keys`; either may be absent.
///
/// Relations are bags. An order holds only for whoever reads this node directly: an output, or a Transform.
struct Sort {
  std::vector<SortKey> keys;
  std::optional<uint64_t> limit;
};

/// Hive's DISTRIBUTE BY and SORT BY; either may be empty. Like Sort, it stands directly below its reader.
struct Distribute {
  Exprs by;
  std::vector<SortKey> keys;
};

/// Pipes `arguments` through a script, which gives `columns`.
struct Transform {
  Exprs arguments;
  std::string command;
  Columns columns;
};

using Operator = std::variant<Scan, Values, Ref, Filter, Project, Join, Aggregate, Window, Lateral, SetOperation, Sort,
                              Distribute, Transform>;

/// An immutable tree of relational operators, made by a Builder.
struct Rel {
  Operator op;
  /// None, one, or the left and the right.
  std::vector<const Rel *> inputs;
  Span span;
  /// Derived: what it gives.
  Columns columns;

  template <typename T> const T *as() const { return std::get_if<T>(&op); }
  const Rel *input() const { return inputs[0]; }
  const Rel *left() const { return inputs[0]; }
  const Rel *right() const { return inputs[1]; }
};

} // namespace eltc::ir
