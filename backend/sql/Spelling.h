#pragma once

#include "ir/nodes/Rel.h"

#include <span>

namespace eltc::sql {

/// How tightly an expression's outermost operator binds.
enum class Precedence : uint8_t { Or, And, Not, Comparison, Bitwise, Additive, Multiplicative, Unary, Primary };

/// The text of an expression.
struct Sql {
  std::string text;
  Precedence precedence = Precedence::Primary;

  /// The text, in parentheses unless it binds at least this tightly.
  std::string atLeast(Precedence least) const { return precedence >= least ? text : "(" + text + ")"; }
  /// The text, in parentheses unless it binds more tightly than this.
  std::string above(Precedence other) const { return precedence > other ? text : "(" + text + ")"; }
};

/// The SELECT that an expression is printed in.
class Scope {
public:
  virtual ~Scope() = default;

  virtual Sql print(const ir::Expr *expr) = 0;
  /// The expression that `print` writes for this one: a column that the same SELECT computes stands for its value.
  virtual const ir::Expr *inlined(const ir::Expr *expr) const = 0;
};

using Names = std::vector<std::string>;

/// Something that FROM can name.
struct Source {
  /// Without an alias.
  std::string text;
  /// What it calls each of the node's columns, unquoted.
  Names columns;
  /// The qualifier that it has without an alias, if any.
  std::string name;
};

/// How a table function makes rows: by `clause`, or else by `item`.
struct Expansion {
  /// Follows FROM, and defines the given column names under the given alias.
  std::string clause;
  /// A select item that repeats the input row for each of its values.
  std::string item;
  /// For each column, what follows such a value to give the column: `.key`, or nothing.
  std::vector<std::string> accessors;
};

inline bool hasOffset(ir::Frame::Bound bound) {
  return bound.kind == ir::Frame::Bound::Kind::Preceding || bound.kind == ir::Frame::Bound::Kind::Following;
}

/// Whether its frame is a RANGE that ends at some distance from the one key of its order.
inline bool measuresKey(const ir::WindowCall &call) {
  return call.frame && !call.frame->rows && !call.orderBy.empty() &&
         (hasOffset(call.frame->start) || hasOffset(call.frame->end));
}

/// What one dialect of SQL spells in its own way. The defaults are standard SQL. Names arrive unquoted.
class Spelling {
public:
  virtual ~Spelling() = default;

  virtual std::string identifier(std::string_view name) = 0;
  /// A Literal, a Variable or a scalar call. Its arguments are printed through `scope`.
  virtual Sql expression(const ir::Expr &expr, Scope &scope) = 0;
  /// A NULL of this type.
  virtual Sql null(Type type) = 0;
  virtual Sql aggregate(const ir::AggregateCall &call, Scope &scope) = 0;
  /// `over(call, scope)` gives the standard OVER clause.
  virtual Sql window(const ir::WindowCall &call, Scope &scope) = 0;

  /// `filter` is the condition of a Filter directly above, or null. It is a hint: WHERE applies it all the same.
  virtual Source scan(const ir::Scan &scan, const ir::Expr *filter) = 0;
  virtual Source ref(const ir::Ref &ref) = 0;
  /// A whole SELECT that gives two or more rows of one or more columns.
  virtual std::string values(const ir::Values &values, const Names &names, Scope &scope) = 0;
  virtual Expansion lateral(const ir::Lateral &lateral, std::string_view alias, const Names &names, Scope &scope) = 0;
  /// What stands in place of the select list.
  virtual std::string transform(const ir::Transform &transform, const Names &names, Scope &scope) = 0;
  /// The clauses that end a SELECT, or nothing. Each of `keys` has its direction already.
  virtual std::string distribute(std::span<const std::string> by, std::span<const std::string> keys) = 0;

  /// `JOIN`, `LEFT JOIN`, `RIGHT JOIN`, `FULL JOIN`, `SEMI JOIN` or `ANTI JOIN`.
  virtual std::string_view joinKeyword(ir::JoinKind kind);
  /// The terms after ON.
  virtual std::vector<Sql> joinCondition(const ir::Exprs &terms, Scope &scope);
  /// What follows GROUP BY. Each set lists positions in `keys`, which are distinct plain columns.
  virtual std::string groupingSets(std::span<const std::string> keys, const std::vector<std::vector<size_t>> &sets);
  /// What follows a sort key: ` DESC NULLS FIRST`.
  virtual std::string direction(const ir::SortKey &key);

  /// Whether ORDER BY may use what the select list does not show. If not, a subquery sorts.
  virtual bool sortsByHiddenKeys() { return true; }
  /// Hears that the order of a subquery without a LIMIT matters.
  virtual void relyOnSubqueryOrder() {}

protected:
  /// `OVER (PARTITION BY ... ORDER BY ... ROWS ...)`.
  std::string over(const ir::WindowCall &call, Scope &scope);
};

} // namespace eltc::sql
