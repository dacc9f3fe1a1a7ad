#pragma once

#include "backend/hiveql/Context.h"
#include "backend/sql/Spelling.h"

namespace eltc::hiveql {

/// HiveQL with holes for a call's arguments: `#0` is the first, and `@0` is the same in parentheses if it has an
/// operator. `#null` is a NULL result. A form that has an operator itself stands in parentheses, which are dropped
/// where they are not needed.
using Form = std::string;

/// A call, as the rule that respells it sees it.
class Call {
public:
  Call(const ir::Expr &expr, sql::Scope &scope, Context &context) : expr(expr), context(context), scope_(scope) {}

  std::string_view name() const { return expr.function->name; }
  size_t count() const { return expr.arguments.size(); }
  /// What is written for an expression: a column's definition, if that stands in its place.
  const ir::Expr &inlined(const ir::Expr *part) const { return *scope_.inlined(part); }
  const ir::Expr &argument(size_t index) const { return inlined(expr.arguments[index]); }
  Type type(size_t index) const { return expr.arguments[index]->type; }
  /// The argument's value, if there is one and it is constant and not NULL.
  const Value *known(size_t index) const;

  /// The same call, with these in place of its first arguments.
  Form with(const std::vector<Form> &first) const;
  /// `body`, in which `#0` is the string `argument`: as a macro, so that the query stays short.
  Form macro(std::string_view name, const Form &body, const Form &argument) const;
  /// Throws the Failure "Hive N ...".
  [[noreturn]] void refuse(std::string_view why, std::string_view remedy = {}) const;

  sql::Sql fill(std::string_view form) const;

  const ir::Expr &expr;
  Context &context;

private:
  sql::Scope &scope_;
};

/// A string literal that can stand in a form.
Form formLiteral(const std::string &text);

} // namespace eltc::hiveql
