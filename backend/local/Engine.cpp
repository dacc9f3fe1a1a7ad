#include "backend/local/Engine.h"

#include "backend/local/DuckDBSpelling.h"
#include "backend/local/Representation.h"
#include "backend/local/WholePartitions.h"
#include "backend/sql/Select.h"

namespace eltc::local {

void Engine::run(const ir::Rel *rel, const ir::Columns &columns, SqlUser use) {
  std::vector<std::string> setAside;
  rel = groupWholePartitions(rel, builder_, [&](const ir::Rel *rows) {
    uint32_t number = builder_.nextSharedNumber();
    sources_.define(number, rows->columns, setAside.emplace_back(store(rows, rows->columns)));
    return number;
  });
  auto spell = [&](Evaluation evaluation) {
    ir::Query query{fitToDuckDB(rel, evaluation, builder_), columns};
    while (query.names.size() < columns.size())
      query.names.push_back(columnName(query.names.size()));
    DuckDBSpelling spelling(database_, sources_, builder_.session(), evaluation);
    return sql::select(query, spelling);
  };
  sources_.parquet().forgetFiles();
  try {
    use(spell(Evaluation::Eager));
  } catch (const ValueFailure &) {
    use(spell(Evaluation::Cautious));
  } catch (const EngineFailure &) {
    sources_.parquet().blameDamagedFile();
    throw;
  }
  for (const std::string &stored : setAside)
    discard(stored);
}

std::string Engine::store(const ir::Rel *rel, const ir::Columns &columns) {
  std::string name = database_.newName("stored");
  run(rel, columns,
      [&](const std::string &sql) { database_.execute(fmt::format("CREATE TABLE {} AS {}", name, sql)); });
  return name;
}

void Engine::discard(const std::string &stored) { database_.execute("DROP TABLE " + stored); }

std::vector<Type> typesOf(const ir::Columns &columns) {
  std::vector<Type> types(columns.size());
  std::ranges::transform(columns, types.begin(), &ir::Column::type);
  return types;
}

const ir::Rel *orderedLike(const ir::Rel *model, const ir::Rel *derived, ir::Builder &builder) {
  ir::Sort order;
  if (const auto *sort = model->as<ir::Sort>())
    order.keys = sort->keys;
  if (const auto *distribute = model->as<ir::Distribute>())
    order.keys = distribute->keys;
  return order.keys.empty() || derived == model ? derived : builder.rel(std::move(order), {derived});
}

} // namespace eltc::local
