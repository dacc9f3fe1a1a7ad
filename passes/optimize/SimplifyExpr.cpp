#include "passes/optimize/SimplifyExpr.h"

#include "ir/types/Conversion.h"
#include "passes/analysis/Predicates.h"
#include "passes/analysis/Properties.h"

#include <algorithm>

namespace eltc::passes {

using namespace ir;

namespace {

/// A call says a longer string more briefly.
constexpr size_t longestFoldedString = 200;

bool isWorthFolding(const Expr *call) {
  if (call->constant == nullptr || !call->type.isScalar() || call->type.is(TypeKind::Binary))
    return false;
  return call->constant->isNull() || !call->type.isText() || call->constant->string().size() <= longestFoldedString;
}

bool isConstant(const Expr *expr, const Value &value) { return expr->constant != nullptr && *expr->constant == value; }

bool widensInteger(const Expr *expr) {
  return expr->is(Op::Cast) && expr->type.isInteger() && expr->arguments[0]->type.isInteger() &&
         convertsWithoutLoss(expr->arguments[0]->type, expr->type);
}

/// Each rule sees a call whose arguments are simplified already.
class Rules {
public:
  explicit Rules(Builder &builder) : builder_(builder) {}

  const Expr *apply(const Expr *expr) {
    if (expr->kind == ExprKind::Call && isWorthFolding(expr))
      return builder_.literal(*expr->constant, expr->type, expr->span);
    switch (expr->op()) {
    case Op::And:
      return connective(expr);
    case Op::Or:
      return factored(connective(expr));
    case Op::Not:
      return expr->arguments[0]->is(Op::Not) ? expr->arguments[0]->arguments[0] : expr;
    case Op::If:
    case Op::Case:
      return choice(expr);
    case Op::Coalesce:
      return coalesce(expr);
    case Op::Cast:
      return cast(expr);
    default:
      return isComparison(expr->op()) ? narrowed(expr) : expr;
    }
  }

private:
  const Expr *connective(const Expr *expr) {
    bool decisive = expr->is(Op::Or);
    Exprs terms;
    for (const Expr *term : expr->arguments) {
      if (isConstant(term, decisive))
        return term;
      if (term->is(expr->op()))
        terms.insert(terms.end(), term->arguments.begin(), term->arguments.end());
      else if (!isConstant(term, !decisive))
        terms.push_back(term);
    }
    if (terms.size() < 2)
      return terms.empty() ? builder_.boolean(!decisive) : terms[0];
    return builder_.withArguments(expr, std::move(terms));
  }

  /// `a and b or a and c` is `a and (b or c)`, whose `a` can move, or be a join's key.
  const Expr *factored(const Expr *expr) {
    if (!expr->is(Op::Or) || !isMovable(expr))
      return expr;
    Exprs common = conjuncts(expr->arguments[0]);
    for (const Expr *alternative : expr->arguments) {
      std::erase_if(common, [terms = conjuncts(alternative)](const Expr *term) { return !contains(terms, term); });
      if (common.empty())
        return expr;
    }
    Exprs rests;
    for (const Expr *alternative : expr->arguments) {
      Exprs rest = conjuncts(alternative);
      std::erase_if(rest, [&](const Expr *term) { return contains(common, term); });
      if (rest.empty())
        return builder_.conjunction(std::move(common));
      rests.push_back(builder_.conjunction(std::move(rest)));
    }
    common.push_back(connective(builder_.withArguments(expr, std::move(rests))));
    return builder_.conjunction(std::move(common));
  }

  const Expr *choice(const Expr *expr) {
    const Exprs &written = expr->arguments;
    Exprs kept;
    size_t next = 0;
    for (; next + 1 < written.size() && !isConstant(written[next], true); next += 2)
      if (written[next]->constant == nullptr)
        kept.insert(kept.end(), {written[next], written[next + 1]});
    if (next < written.size())
      kept.push_back(written[std::min(next + 1, written.size() - 1)]);
    return fewer(expr, std::move(kept));
  }

  const Expr *coalesce(const Expr *expr) {
    Exprs kept;
    for (const Expr *candidate : expr->arguments)
      if (!isConstant(candidate, Value()) && (kept.empty() || kept.back()->constant == nullptr))
        kept.push_back(candidate);
    return fewer(expr, std::move(kept));
  }

  const Expr *fewer(const Expr *choice, Exprs kept) {
    if (kept.size() > 1)
      return builder_.withArguments(choice, std::move(kept));
    return kept.empty() ? builder_.null(choice->type, choice->span) : builder_.convert(kept[0], choice->type);
  }

  const Expr *cast(const Expr *expr) {
    const Expr *operand = expr->arguments[0];
    if (widensInteger(operand) && (expr->type.isNumber() || expr->type.isText()))
      return builder_.convert(operand->arguments[0], expr->type);
    return operand->type == expr->type && expr->constant == nullptr ? operand : expr;
  }

  /// Compares an integer in its own type. Hive's metastore and its file readers only use a bare column.
  const Expr *narrowed(const Expr *comparison) {
    for (const Bound &bound : boundsOf(comparison)) {
      if (!widensInteger(bound.value))
        continue;
      const Expr *bare = bound.value->arguments[0];
      const Expr *fitted = builder_.convert(bound.constant, bare->type);
      if (isConstant(fitted, *bound.constant->constant))
        return builder_.withArguments(comparison, bound.value == comparison->arguments[0] ? Exprs{bare, fitted}
                                                                                          : Exprs{fitted, bare});
    }
    return comparison;
  }

  Builder &builder_;
};

} // namespace

const Expr *simplified(Builder &builder, const Expr *expr) {
  return rewrite(builder, expr, [rules = Rules(builder)](const Expr *part) mutable { return rules.apply(part); });
}

} // namespace eltc::passes
