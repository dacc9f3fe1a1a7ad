#include "ir/functions/collections/Collections.h"
#include "ir/support/Failure.h"

namespace eltc::collections {
namespace {

using Items = Value::Items;
using Arguments = std::span<const Argument>;

Type rowsOf(std::vector<Field> columns) { return Type::array(Type::structOf(std::move(columns))); }

/// Named `col0`, `col1` and so on.
Type numberedRows(std::span<const Type> types) {
  std::vector<Field> columns;
  for (Type type : types)
    columns.push_back({fmt::format("col{}", columns.size()), type});
  return rowsOf(std::move(columns));
}

/// Makes a row of each element or entry. `write` is given its position, where it lies, and where the row goes.
template <typename Write> KernelFactory rowForEach(Write write) {
  return [write](const CallSite &) -> Kernel {
    return [write](Vectors arguments, Vector &result, size_t rows) {
      const Vector &lists = *arguments[0];
      for (size_t row = 0; row < rows; ++row) {
        ListSlot list = lists.isNull(row) ? ListSlot{} : lists.get<ListSlot>(row);
        size_t start = result.setList(row, list.length);
        for (size_t position = 0; position < list.length; ++position)
          write(position, lists.child(0).get<Value>(list.offset + position), result.child(0), start + position);
      }
    };
  };
}

void writeElement(size_t /*position*/, const Value &element, Vector &rows, size_t row) {
  rows.child(0).set(row, element);
}

void writePositioned(size_t position, const Value &element, Vector &rows, size_t row) {
  rows.child(0).set(row, static_cast<int32_t>(position));
  rows.child(1).set(row, element);
}

void writeFields(size_t /*position*/, const Value &record, Vector &rows, size_t row) {
  if (record.isNull())
    throw Failure("`inline` fails on a NULL struct").help("`explode` makes a row of it");
  rows.set(row, record);
}

Type elementOf(Arguments arguments) {
  needCollection(arguments[0]);
  return arguments[0].type.element();
}

void fieldsAsColumns(Arguments arguments, CallTypes &types) {
  if (!elementOf(arguments).is(TypeKind::Struct))
    throw Failure("`inline` takes an array of structs, not of {}", elementOf(arguments)).help("use `explode`");
  types.result = Type::array(elementOf(arguments));
}

void stackType(Arguments arguments, CallTypes &types) {
  const Value &count = *arguments[0].constant;
  if (count.isNull() || count.integer() < 1)
    throw Failure("`stack` makes at least one row");
  size_t values = arguments.size() - 1;
  std::vector<Type> columns((values - 1) / count.integer() + 1, TypeKind::Void);
  for (size_t index = 0; index < values; ++index) {
    Type &column = columns[index % columns.size()];
    Type given = arguments[index + 1].type;
    if (column.is(TypeKind::Void))
      column = given;
    else if (given != column && !given.is(TypeKind::Void))
      throw Failure("column {} of `stack` cannot be both {} and {}", index % columns.size() + 1, column, given)
          .help("cast them to one type");
  }
  for (size_t index = 0; index < values; ++index)
    types.parameters[index + 1] = columns[index % columns.size()];
  types.result = numberedRows(columns);
}

/// The rows made of one row are held in memory together.
size_t checkedRowCount(std::string_view function, int64_t count) {
  constexpr int64_t most = 1'000'000;
  if (count > most)
    throw Failure("in a local run `{}` makes at most {} rows of one, not {}", function, most, count).onlyLocally();
  return std::max<int64_t>(count, 0);
}

Kernel stack(const CallSite &site) {
  return rowKernel([width = site.result.element().fields().size()](int32_t count, Rest values) {
    Items rows(checkedRowCount("stack", count));
    size_t next = 0;
    for (Value &row : rows) {
      Items columns(width);
      for (size_t column = 0; column < width && next < values.size(); ++column)
        columns[column] = values.get(next++);
      row = std::move(columns);
    }
    return rows;
  });
}

Items replicate(Rest values) {
  if (values.isNull(0))
    throw Failure("`replicate_rows` fails on a NULL count");
  Items row;
  for (size_t index = 0; index < values.size(); ++index)
    row.push_back(values.get(index));
  return Items(checkedRowCount("replicate_rows", row[0].integer()), Value(row));
}

} // namespace

void addTableFunctions(Registry &registry) {
  auto add = [&](std::string_view name, std::string_view doc, std::vector<Overload> overloads) {
    registry.add({.name = name, .kind = FunctionKind::Table, .doc = doc, .overloads = std::move(overloads)});
  };
  add("explode", "A row for each element of an array, or for each entry of a map.",
      {{"(array) -> rows of (col)", rowForEach(writeElement),
        [](Arguments arguments, CallTypes &types) { types.result = rowsOf({{"col", elementOf(arguments)}}); }},
       {"(map) -> rows of (key, value)", rowForEach(writeFields), fieldsAsColumns}});
  add("posexplode", "A row for each element, with its position from 0.",
      {{"(array) -> rows of (pos, val)", rowForEach(writePositioned), [](Arguments arguments, CallTypes &types) {
          types.result = rowsOf({{"pos", TypeKind::Int}, {"val", elementOf(arguments)}});
        }}});
  add("inline", "A row for each struct of an array.",
      {{"(array structs) -> rows of their fields", rowForEach(writeFields), fieldsAsColumns}});
  add("stack", "So many rows, filled with the values from left to right and then with NULLs.",
      {{"(const int as int count, any value...) -> rows of (col0, col1...)", stack, stackType}});
  add("replicate_rows", "So many copies of a row of all the arguments.",
      {{"(bigint as bigint count, any value...) -> rows of (col0, col1...)", replicate,
        [](Arguments /*arguments*/, CallTypes &types) { types.result = numberedRows(types.parameters); }}});
}

} // namespace eltc::collections
