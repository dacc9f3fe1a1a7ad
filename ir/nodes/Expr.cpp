#include "ir/nodes/Expr.h"

#include <algorithm>

namespace eltc::ir {

Argument Expr::asArgument() const {
  // To Hive, a literal with a sign or a cast is still one.
  bool wraps = constant != nullptr && function != nullptr &&
               (is(Op::Cast) || function->name == "negative" || function->name == "positive");
  return {type, constant, wraps ? arguments[0]->asArgument().isLiteral : isLiteral(), kind == ExprKind::Column};
}

CallSite Expr::site(const Session &session) const {
  CallSite site{.result = type, .session = session};
  site.arguments.reserve(arguments.size());
  for (const Expr *argument : arguments)
    site.arguments.push_back(argument->asArgument());
  return site;
}

bool equal(const Expr *left, const Expr *right) {
  if (left == right)
    return true;
  if (left->kind != right->kind || left->type != right->type)
    return false;
  if (left->kind == ExprKind::Literal)
    return *left->constant == *right->constant;
  if (left->kind == ExprKind::Variable)
    return *left->text == *right->text;
  return left->column == right->column && left->overload == right->overload && left->rel == right->rel &&
         std::ranges::equal(left->arguments, right->arguments, equal);
}

Exprs conjuncts(const Expr *condition) {
  if (condition == nullptr)
    return {};
  if (!condition->is(Op::And))
    return {condition};
  Exprs terms;
  for (const Expr *argument : condition->arguments)
    std::ranges::copy(conjuncts(argument), std::back_inserter(terms));
  return terms;
}

} // namespace eltc::ir
