#include "backend/hiveql/Hazards.h"

#include "ir/nodes/Walk.h"
#include "ir/support/Failure.h"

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

void steerScan(const Scan &scan, Context &context) {
  const Table &table = *scan.table;
  if (table.property("serialization.encoding"))
    context.need(setting::rowAtATime);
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
  walk(query, [&](const Rel *rel) {
    if (const auto *scan = rel->as<Scan>())
      steerScan(*scan, context);
    // Hive makes a product of a join with keys too, once it finds them constant.
    if (rel->as<Join>() != nullptr)
      context.need(setting::cartesianProducts);
  });
  if (anyNode(query, mayBecomeAntiJoin))
    context.need(setting::noAntiJoins);
}

} // namespace eltc::hiveql
