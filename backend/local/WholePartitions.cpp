#include "backend/local/WholePartitions.h"

#include "backend/local/Aggregates.h"
#include "ir/nodes/Walk.h"

namespace eltc::local {
namespace {

/// A join on it pairs the rows that a partition by it holds together.
bool joinsAsItPartitions(const ir::Expr *key) {
  return key->deterministic && key->type.isScalar() && !key->type.isFloating();
}

bool isGroupable(const ir::WindowCall &call) {
  const Function &function = *call.call->function;
  return function.kind == FunctionKind::Aggregate && function.op == Op::None && !needsNoKernel(function) &&
         !slidesNatively(function) && call.orderBy.empty() && (!call.frame || !call.frame->rows) &&
         std::ranges::all_of(call.partitionBy, joinsAsItPartitions);
}

/// `rows`, each with the call's value for its partition. `shared` holds them too, as these columns.
const ir::Rel *joinedToGroups(const ir::Rel *rows, const ir::WindowCall &call, uint32_t shared,
                              const ir::Columns &columns, ir::Builder &builder) {
  ir::Ref again{.shared = shared, .sources = columns};
  ir::Substitution renamed;
  for (ir::ColumnId column : columns)
    renamed[column] = builder.read(again.columns.emplace_back(builder.columnLike(column)));

  ir::Aggregate groups{.aggregates = {{call.column, substitute(builder, call.call, renamed), call.distinct}}};
  ir::Exprs matches;
  for (const ir::Expr *key : call.partitionBy) {
    groups.keys.push_back({builder.column("key", key->type), substitute(builder, key, renamed)});
    matches.push_back(builder.call("<=>", {key, builder.read(groups.keys.back().column)}));
  }
  return builder.rel(ir::Join{ir::JoinKind::Inner, builder.conjunction(std::move(matches))},
                     {rows, builder.rel(std::move(groups), {builder.rel(std::move(again), {})})});
}

} // namespace

const ir::Rel *groupWholePartitions(const ir::Rel *rel, ir::Builder &builder, Sharer share) {
  return rewrite(builder, rel, [&](const ir::Rel *node) {
    const auto *window = node->as<ir::Window>();
    if (window == nullptr || std::ranges::none_of(window->calls, isGroupable))
      return node;
    const ir::Columns &columns = node->input()->columns;
    uint32_t shared = share(node->input());
    const ir::Rel *rows = builder.rel(ir::Ref{shared, columns, columns}, {});
    ir::Window rest;
    for (const ir::WindowCall &call : window->calls) {
      if (isGroupable(call))
        rows = joinedToGroups(rows, call, shared, columns, builder);
      else
        rest.calls.push_back(call);
    }
    return builder.rel(ir::Project{builder.passThrough(node->columns)}, {builder.rel(std::move(rest), {rows})});
  });
}

} // namespace eltc::local
