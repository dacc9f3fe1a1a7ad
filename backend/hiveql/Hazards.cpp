#include "backend/hiveql/Hazards.h"

#include "ir/nodes/Walk.h"
#include "ir/support/Failure.h"

#include <llvm/ADT/STLExtras.h>

#include <algorithm>

namespace eltc::hiveql {
namespace {

using namespace ir;

template <typename Test> bool anyNode(const Rel *root, Test test) {
  bool found = false;
  walk(root, [&](const Rel *rel) { found |= test(*rel); });
  return found;
}

bool isOuterJoin(const Rel &rel) {
  const auto *join = rel.as<Join>();
  return join != nullptr && join->kind != JoinKind::Inner && join->kind != JoinKind::Semi;
}

bool testsForNull(const Rel &rel) {
  bool found = false;
  forEachExpr(rel.op, [&](const Expr *expr) {
    walk(expr, [&](const Expr *part) {
      found |= part->is(Op::IsNull) || part->is(Op::IsNotNull) || part->is(Op::NullSafeEqual) || part->is(Op::Coalesce);
    });
  });
  return found;
}

/// Hive finds its anti joins after it has simplified the query, so any test for NULL may lead to one.
bool mayBecomeAntiJoin(const Rel &rel) {
  bool filters = rel.as<Filter>() != nullptr || rel.as<Join>() != nullptr;
  return filters && std::ranges::any_of(rel.inputs, [](const Rel *input) { return anyNode(input, isOuterJoin); }) &&
         anyNode(&rel, testsForNull);
}

/// Whether an inner join has a side that only decides how often a row of the other comes out.
bool hasCountingJoin(const Rel *rel, ColumnSet &shown) {
  if (const auto *project = rel->as<Project>()) {
    for (const Item &item : project->items)
      if (shown.contains(item.column))
        addColumnsRead(item.expr, shown);
  } else if (const auto *set = rel->as<SetOperation>()) {
    shown.insert_range(llvm::concat<const ColumnId>(set->left, set->right));
  } else if (const auto *join = rel->as<Join>()) {
    ColumnSet keys;
    forEachExpr(rel->op, [&](const Expr *condition) { addColumnsRead(condition, keys); });
    auto isShown = [&](ColumnId column) { return shown.contains(column) && !keys.contains(column); };
    if (join->kind == JoinKind::Inner && join->condition != nullptr &&
        (llvm::none_of(rel->left()->columns, isShown) || llvm::none_of(rel->right()->columns, isShown)))
      return true;
  } else if (rel->as<Filter>() == nullptr) {
    forEachExpr(rel->op, [&](const Expr *expr) { addColumnsRead(expr, shown); });
  }
  return std::ranges::any_of(rel->inputs, [&](const Rel *input) { return hasCountingJoin(input, shown); });
}

void steerScan(const Scan &scan, Context &context) {
  const Table &table = *scan.table;
  if (table.property("serialization.encoding"))
    context.need(setting::rowAtATime);
  auto isCollection = [](ColumnId column) { return !column->type.isScalar(); };
  if (table.storage.format == FileFormat::Text && std::ranges::any_of(scan.columns, isCollection))
    context.need(setting::textThroughSerde);
  // Only another program's files can name their columns otherwise.
  if (table.storage.format == FileFormat::Orc && (table.external || table.location))
    context.need(setting::orcByPosition);
  for (size_t position : scan.positions)
    if (position >= table.dataColumnCount() && table.columns[position].type.is(TypeKind::Boolean) &&
        !context.has(has::booleanPartitions))
      throw Failure("{} reads the boolean partition column `{}` as always true", context.version.title,
                    table.columns[position].name)
          .help("declare it as a string");
}

} // namespace

void steerRoundHazards(const Rel *query, Context &context) {
  context.need(setting::neverVectorized);
  size_t joins = 0;
  walk(query, [&](const Rel *rel) {
    if (const auto *scan = rel->as<Scan>())
      steerScan(*scan, context);
    joins += static_cast<size_t>(rel->as<Join>() != nullptr);
  });
  // Hive makes a product of a join with keys too, once it finds them constant.
  if (joins > 0)
    context.need(setting::cartesianProducts);
  if (ColumnSet shown = setOf(query->columns); joins > 1 && hasCountingJoin(query, shown))
    context.need(setting::plainMapJoins);
  if (anyNode(query, mayBecomeAntiJoin))
    context.need(setting::noAntiJoins);
}

bool mayBeDeclined(const Rel *query) {
  return anyNode(query,
                 [](const Rel &rel) { return rel.as<Lateral>() || rel.as<Distribute>() || rel.as<Transform>(); });
}

} // namespace eltc::hiveql
