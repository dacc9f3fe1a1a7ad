#include "backend/local/Evaluation.h"

#include "backend/local/Keys.h"
#include "ir/nodes/Walk.h"

namespace eltc::local {
namespace {

/// Hive stops at the first term that settles an AND or an OR. DuckDB takes them in any order, but respects a CASE.
const ir::Expr *shortCircuited(const ir::Expr *expr, ir::Builder &builder) {
  if (!expr->is(Op::And) && !expr->is(Op::Or))
    return expr;
  ir::Exprs terms;
  ir::Exprs cases;
  const ir::Expr *settling = builder.boolean(expr->is(Op::Or));
  for (const ir::Expr *term : expr->arguments) {
    ir::Exprs guarded = cases;
    guarded.push_back(term);
    // A join needs its plain equalities as they are, and they cannot fail.
    bool isPlain = term->kind != ir::ExprKind::Call ||
                   (term->is(Op::Equal) && std::ranges::all_of(term->arguments, [](const ir::Expr *side) {
                      return side->column != nullptr || side->constant != nullptr;
                    }));
    terms.push_back(cases.empty() || isPlain ? term : builder.call("when", std::move(guarded)));
    if (term->deterministic)
      cases.insert(cases.end(), {expr->is(Op::Or) ? term : builder.call("not", {term}), settling});
  }
  return builder.withArguments(expr, std::move(terms));
}

/// No filter moves through a LIMIT, however high.
const ir::Rel *withBarrierBelow(const ir::Rel *filter, ir::Builder &builder) {
  constexpr uint64_t highestLimit = uint64_t{1} << 61;
  return withInputs(builder, filter, {builder.rel(ir::Sort{.limit = highestLimit}, filter->inputs)});
}

const ir::Rel *cautious(const ir::Rel *rel, ir::Builder &builder) {
  if (rel->as<ir::Filter>() != nullptr && rel->input()->as<ir::Scan>() == nullptr)
    rel = withBarrierBelow(rel, builder);
  return withExprs(builder, rel, [&](const ir::Expr *expr) {
    return rewrite(builder, expr, [&](const ir::Expr *part) { return shortCircuited(part, builder); });
  });
}

} // namespace

const ir::Rel *fitToDuckDB(const ir::Rel *rel, Evaluation evaluation, ir::Builder &builder) {
  return rewrite(builder, rel, [&](const ir::Rel *node) {
    return withExactKeys(evaluation == Evaluation::Cautious ? cautious(node, builder) : node, builder);
  });
}

} // namespace eltc::local
