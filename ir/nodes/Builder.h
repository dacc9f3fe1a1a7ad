#pragma once

#include "ir/nodes/Rel.h"
#include "ir/support/Arena.h"

namespace eltc {
class Registry;
}

namespace eltc::ir {

/// Makes and owns the nodes of one job, and derives their properties as it does.
class Builder {
public:
  Builder(const Registry &registry, Session session) : registry_(registry), session_(std::move(session)) {}

  const Registry &registry() const { return registry_; }
  const Session &session() const { return session_; }
  Arena &arena() { return arena_; }
  template <typename T> T *own(T value) { return arena_.make(std::move(value)); }

  ColumnId column(std::string name, Type type);
  /// A new column with the same name and type.
  ColumnId columnLike(ColumnId model) { return column(model->name, model->type); }
  uint32_t nextSharedNumber() { return sharedCount_++; }

  const Expr *literal(Value value, Type type, Span span = {});
  const Expr *null(Type type, Span span = {}) { return literal({}, type, span); }
  const Expr *boolean(bool value) { return literal(value, TypeKind::Boolean); }
  const Expr *read(ColumnId column, Span span = {});
  /// A string: a literal, or a Variable if it has holes.
  const Expr *string(Text text, Span span = {});
  const Expr *subquery(ExprKind kind, const Rel *rel, Exprs arguments, Span span = {});

  /// Chooses the overload, and casts the arguments to its parameters. Throws a Failure if the call is wrong.
  const Expr *call(const Function &function, Exprs arguments, Span span = {});
  const Expr *call(std::string_view builtIn, Exprs arguments, Span span = {});
  /// A cast as a user writes it. Throws a Failure if Hive has none between these types.
  const Expr *cast(const Expr *operand, Type type, Span span = {});
  /// The same, but nothing for an operand of that type, and a literal for a literal.
  const Expr *convert(const Expr *operand, Type type);
  /// The AND of the terms; null for none.
  const Expr *conjunction(Exprs terms);
  /// True where `condition` is false or NULL, and never NULL itself.
  const Expr *isNotTrue(const Expr *condition);
  /// The same call or subquery, over arguments of the same types.
  const Expr *withArguments(const Expr *model, Exprs arguments);

  const Rel *rel(Operator op, std::vector<const Rel *> inputs, Span span = {});
  /// The input itself for a null condition.
  const Rel *filter(const Rel *input, const Expr *condition);
  /// The input's columns, then these.
  const Rel *extend(const Rel *input, const std::vector<Item> &items);
  /// Items that pass these columns on.
  std::vector<Item> passThrough(const Columns &columns);
  /// A scan of all the table's columns.
  const Rel *scan(const Table *table, std::string alias, Span span = {});

private:
  const Expr *finish(Expr expr);
  const Value *evaluate(const Expr &call);

  const Registry &registry_;
  Session session_;
  Arena arena_;
  uint32_t columnCount_ = 0;
  uint32_t sharedCount_ = 0;
};

} // namespace eltc::ir
