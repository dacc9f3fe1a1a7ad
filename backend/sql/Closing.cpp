#include "backend/sql/Closing.h"

#include "ir/nodes/Walk.h"

#include <llvm/ADT/STLExtras.h>

#include <algorithm>

namespace eltc::sql {
namespace {

using namespace ir;
using Role = Demand::Role;
using Stage = Block::Stage;

/// Keeps a chain of values that are each used once from becoming one unreadable expression.
constexpr size_t largestInlined = 150;

/// Whether SQL's order of clauses leaves a place for the operator.
bool hasPlaceFor(const Block &block, const Demand &demand) {
  if (block.inputs.empty() && demand.role != Role::Project && demand.role != Role::Operand)
    return false;
  // WHERE is applied after FROM, which is the same only if it says the same of a row each time.
  bool fromMayGrow = block.stage == Stage::Rows && std::ranges::all_of(block.where, &Expr::deterministic);
  switch (demand.role) {
  case Role::Project:
    return block.stage < Stage::Ordered || std::ranges::all_of(demand.exprs, &Expr::column);
  case Role::Filter:
    return block.stage <= Stage::Grouped && !block.isTotal();
  case Role::Lateral:
    return fromMayGrow && block.joins.empty();
  case Role::Aggregate:
  case Role::Transform:
    return block.stage == Stage::Rows;
  case Role::Window:
    return block.stage == Stage::Rows || block.stage == Stage::Windowed;
  case Role::Order:
  case Role::Operand:
    return block.stage < Stage::Ordered;
  case Role::JoinLeft:
  case Role::JoinRight:
    // A side's filter moves to WHERE or to ON, but a full join has a place in neither.
    return fromMayGrow && block.laterals.empty() && (demand.role == Role::JoinLeft || block.joins.empty()) &&
           (block.where.empty() || !demand.nullFilled || !demand.otherNullFilled);
  }
  return false;
}

} // namespace

llvm::DenseMap<ColumnId, size_t> countUses(const Demand &demand) {
  llvm::DenseMap<ColumnId, size_t> uses;
  for (const Expr *expr : demand.exprs)
    walk(expr, [&](const Expr *part) {
      if (part->column != nullptr)
        ++uses[part->column];
    });
  return uses;
}

bool mustClose(const Block &block, const Columns &columns, const Definitions &definitions, const Demand &demand,
               size_t largestRepeated) {
  if (!hasPlaceFor(block, demand))
    return true;
  llvm::DenseMap<ColumnId, size_t> uses = countUses(demand);
  return std::ranges::any_of(columns, [&](ColumnId column) {
    const Definition &definition = definitions.at(column);
    if (definition.input != nullptr)
      return false;
    size_t evaluated = uses.lookup(column);
    size_t kept = llvm::count(demand.kept, column);
    size_t written = definition.uses + evaluated + kept;
    bool onlyListed = demand.role == Role::Project || demand.role == Role::Operand;
    size_t renamed = onlyListed ? llvm::count_if(demand.exprs, [&](auto *expr) { return expr->column == column; }) : 0;
    if (!definition.deterministic && (!onlyListed || written > 1 || evaluated > renamed))
      return true;
    // Above the join, it would be computed from the NULLs, instead of being NULL.
    if (demand.nullFilled && kept > 0)
      return true;
    if (definition.windowed && demand.role == Role::Window && evaluated > 0)
      return true;
    return (written > 1 && definition.size > largestRepeated) ||
           (evaluated > renamed && definition.size > std::max(largestInlined, largestRepeated));
  });
}

} // namespace eltc::sql
