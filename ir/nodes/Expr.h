#pragma once

#include "ir/functions/Function.h"
#include "ir/nodes/Text.h"
#include "ir/support/Source.h"

#include <vector>

namespace eltc::ir {

/// A value that flows between relations. One node defines it, and its number is unique in the job.
struct Column {
  uint32_t number;
  /// Only a hint for the reader of what is printed: several columns may share it.
  std::string name;
  Type type;
};

using ColumnId = const Column *;
using Columns = std::vector<ColumnId>;

struct Rel;
struct Expr;
using Exprs = std::vector<const Expr *>;

enum class ExprKind : uint8_t {
  /// A scalar, or a NULL of any type. Its value is `constant`.
  Literal,
  Column,
  /// A string with holes for kept parameters, which Hive fills in.
  Variable,
  Call,
  /// The subqueries read `rel`, whose expressions may use the columns of the query around. Legalization removes them.
  /// This one is the value of the only column of at most one row.
  ScalarSubquery,
  Exists,
  /// Whether `arguments[0]` is among the values of the only column.
  InSubquery,
};

/// An immutable, typed expression, made by a Builder. Every conversion in it is a call of `cast`.
struct Expr {
  ExprKind kind;
  Type type;
  Span span;
  Exprs arguments;

  ColumnId column = nullptr;
  const Text *text = nullptr;
  const Function *function = nullptr;
  const Overload *overload = nullptr;
  const Rel *rel = nullptr;

  /// Derived: the value, if it is known while compiling.
  const Value *constant = nullptr;
  /// Derived: false if it calls a function that is not deterministic.
  bool deterministic = true;
  bool hasSubquery = false;

  Op op() const { return function != nullptr ? function->op : Op::None; }
  bool is(Op other) const { return op() == other; }
  bool isLiteral() const { return kind == ExprKind::Literal; }
  Argument asArgument() const;
  /// Of a call: what its kernel is prepared from.
  CallSite site(const Session &session) const;
};

/// Whether both are written alike. Two calls of `rand()` are.
bool equal(const Expr *left, const Expr *right);

/// The terms of an AND, or the expression itself; none for null.
Exprs conjuncts(const Expr *condition);

} // namespace eltc::ir
