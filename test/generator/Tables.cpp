#include "test/generator/Tables.h"

#include <fmt/ranges.h>
#include <llvm/ADT/StringExtras.h>

namespace eltc::generator {
namespace {

constexpr size_t inputTableCount = 5;
constexpr size_t mostRows = 6;

void addInput(Tables &tables, Choices &choices, size_t number) {
  Input table{fmt::format("t{}", number), {{"a", Kind::Int}, {"b", Kind::Int}, {"s", Kind::Text}}, mostRows};
  std::string columns = fmt::format("a int{}, b int, s string", choices.among({"", " distinct 3", " distinct 5000"}));
  Kind extra = choices.among<Kind>({Kind::Big, Kind::Flag});
  columns += fmt::format(", x {}", typeName(extra));
  table.columns.push_back({"x", extra});

  std::string clauses;
  bool isPartitioned = choices.percent(40);
  if (isPartitioned) {
    table.columns.push_back({"p", choices.among<Kind>({Kind::Int, Kind::Text})});
    clauses += fmt::format(" partitioned by (p {})", typeName(table.columns.back().kind));
  }
  clauses += choices.among({"", "", "", " stored as orc"});
  clauses += choices.percent(92) ? choices.among({" rows 10", " rows 1000", " rows 50000", " rows 9000000"}) : "";
  tables.declarations += fmt::format("table {} ({}){}\n", table.name, columns, clauses);
  tables.steps += fmt::format("create table {}\n", table.name);
  if (size_t count = choices.among<size_t>({0, 1, 3, 4, 5, 5, 5, 6, 6, 6, 6, 6, 6, mostRows}))
    tables.steps += fmt::format("map {{ from values {} append {} }}\n",
                                rowsOf(choices, table.columns, count, isPartitioned), table.name);
  tables.inputs.push_back(std::move(table));
}

} // namespace

std::string Tables::neededBy(const std::string &job) const {
  std::string all = declarations + steps;
  std::string needed;
  for (llvm::StringRef line : llvm::split(all, '\n')) {
    llvm::StringRef name = line.split(line.starts_with("map") ? "append " : "table ").second.split(' ').first;
    if (!name.empty() && job.find(" " + name.str()) != std::string::npos)
      needed += line.str() + '\n';
  }
  return needed;
}

Tables makeTables(Choices &choices) {
  Tables tables;
  for (size_t number = 0; number < inputTableCount; ++number)
    addInput(tables, choices, number);
  for (size_t number = 0; number < outputTableCount; ++number) {
    tables.declarations += fmt::format("table out{} (a int, s string)\n", number);
    tables.steps += fmt::format("create table out{}\n", number);
  }
  return tables;
}

std::string rowsOf(Choices &choices, const Fields &columns, size_t count, bool lastIsKey) {
  std::vector<std::string> rows;
  while (rows.size() < count) {
    if (!rows.empty() && choices.percent(15)) {
      rows.push_back(rows.back());
      continue;
    }
    std::vector<std::string> values;
    // Hive's answers for the default partition of a string key depend on where its own optimizer puts a filter.
    for (const Field &column : columns)
      values.push_back(lastIsKey && &column == &columns.back() && column.kind == Kind::Text
                           ? literal(choices, column.kind)
                           : literalOrNull(choices, column.kind));
    rows.push_back(fmt::format("({})", fmt::join(values, ", ")));
  }
  return fmt::format("{} as ({})", fmt::join(rows, ", "), namesOf(columns));
}

} // namespace eltc::generator
