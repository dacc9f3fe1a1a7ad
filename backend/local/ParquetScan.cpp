#include "backend/local/KernelCall.h"
#include "backend/local/Parquet.h"
#include "backend/local/ParquetValues.h"
#include "backend/local/Representation.h"

#include <fmt/ranges.h>

#include <map>

namespace eltc::local {
namespace {

using Files = std::vector<const FileScan::File *>;

/// DuckDB takes every path for a pattern.
std::string pathList(const Files &files) {
  std::vector<std::string> patterns;
  for (const FileScan::File *file : files) {
    std::string pattern;
    for (char character : file->data.path)
      pattern += std::string_view("*?[").find(character) != std::string_view::npos ? std::string{'[', character, ']'}
                                                                                   : std::string{character};
    patterns.push_back(sqlString(pattern));
  }
  return fmt::format("[{}]", fmt::join(patterns, ", "));
}

std::string readParquet(const Files &files) {
  return fmt::format("read_parquet({}, hive_partitioning = false)", pathList(files));
}

/// Files that one expression for each column can read.
struct Family {
  std::string schema;
  ParquetWriter writer;
  auto operator<=>(const Family &) const = default;
};

bool holdsDate(Type type) { return type.is(TypeKind::Date) || std::ranges::any_of(childTypes(type), holdsDate); }

/// Lists the files whose statistics show no day on which the calendars differ. Their dates need no kernel, which would
/// keep DuckDB from skipping row groups.
std::string filesOfModernDays(std::string_view paths) {
  return fmt::format("SELECT encode(file_name) FROM parquet_metadata({}) GROUP BY file_name HAVING bool_and(type <> "
                     "'INT32' OR try_cast(stats_min_value AS DOUBLE) IS NOT NULL OR coalesce(try_cast(stats_min_value "
                     "AS DATE) >= DATE '1582-10-15', stats_null_count = num_values, false))",
                     paths);
}

std::map<Family, Files> familiesOf(Database &database, const FileScan &scan) {
  Files files;
  for (const FileScan::File &file : scan.files)
    files.push_back(&file);
  std::string paths = pathList(files);
  std::vector<Type> texts(3, TypeKind::String);

  std::map<std::string, Family> described;
  database.forEachRow(
      fmt::format("SELECT encode(file_name), encode(coalesce(type, '')), encode(concat_ws(' ', name, repetition_type, "
                  "num_children, converted_type, scale, precision, logical_type)) FROM parquet_schema({}) "
                  "ORDER BY column_id",
                  paths),
      texts, [&](std::span<const Value> row) {
        Family &family = described[row[0].string()];
        family.schema += fmt::format("{} {}\n", row[1].string(), row[2].string());
        family.writer.usesInt96 |= row[1].string() == "INT96";
      });
  database.forEachRow(fmt::format("SELECT encode(file_name), key, value FROM parquet_kv_metadata({})", paths), texts,
                      [&](std::span<const Value> row) {
                        ParquetWriter &writer = described[row[0].string()].writer;
                        if (row[1] == Value("writer.time.zone") && !row[2].isNull())
                          writer.timeZone = row[2].string();
                        if (row[1] == Value(prolepticKey))
                          writer.isProleptic = row[2] == Value("true");
                      });
  if (std::ranges::any_of(scan.columns, [](auto &column) { return !column.isPartition && holdsDate(column.type); }) &&
      std::ranges::any_of(described, [](auto &entry) { return !entry.second.writer.isProleptic; }))
    database.forEachRow(filesOfModernDays(paths), std::span(texts).first(1),
                        [&](std::span<const Value> row) { described[row[0].string()].writer.isProleptic = true; });

  std::map<Family, Files> families;
  for (const FileScan::File *file : files)
    families[described[file->data.path]].push_back(file);
  return families;
}

std::string partitionValue(Database &database, const Files &files, const FileScan::Column &column) {
  std::vector<Value> values;
  for (const FileScan::File *file : files)
    values.push_back(file->partition[column.position]);
  Kernel ofFile = [values](Vectors arguments, Vector &result, size_t rows) {
    const int64_t *file = arguments[0]->data<int64_t>();
    if (rows > 0 && std::equal(file + 1, file + rows, file))
      return result.fill(values[*file], rows);
    for (size_t row = 0; row < rows; ++row)
      result.set(row, values[file[row]]);
  };
  return callKernel(database, ofFile, {{"CAST(file_index AS BIGINT)", TypeKind::BigInt}}, column.type);
}

std::string selectList(const FileScan &scan, llvm::function_ref<std::string(const FileScan::Column &)> read) {
  std::vector<std::string> items;
  for (const FileScan::Column &column : scan.columns)
    items.push_back(fmt::format("{} AS {}", read(column), columnName(items.size())));
  return items.empty() ? "NULL AS nothing" : fmt::to_string(fmt::join(items, ", "));
}

std::string readFamily(Database &database, const FileScan &scan, const ParquetWriter &writer, const Files &files,
                       const Session &session) {
  Statement sample = database.prepare("SELECT * FROM " + readParquet({files[0]}));
  std::vector<StoredField> stored;
  std::vector<std::string> aliases;
  for (size_t index = 0; index < duckdb_prepared_statement_column_count(sample); ++index) {
    aliases.push_back(fmt::format("stored{}", index));
    stored.push_back({takeString(duckdb_prepared_statement_column_name(sample, index)), aliases.back(),
                      LogicalType(duckdb_prepared_statement_column_logical_type(sample, index))});
  }

  ParquetDecoder decoder(database, session, writer, files[0]->data.path);
  std::string items = selectList(scan, [&](const FileScan::Column &column) {
    if (column.isPartition)
      return partitionValue(database, files, column);
    return decoder.field(stored, scan.layout.columns[column.position]);
  });
  return fmt::format("SELECT {} FROM {} AS files({})", items, readParquet(files), fmt::join(aliases, ", "));
}

} // namespace

std::string scanParquet(Database &database, const FileScan &scan, const Session &session) {
  if (scan.files.empty())
    return fmt::format("(SELECT {} WHERE false)",
                       selectList(scan, [](const FileScan::Column &column) { return sqlLiteral({}, column.type); }));
  std::vector<std::string> selects;
  for (const auto &[family, files] : familiesOf(database, scan))
    selects.push_back(readFamily(database, scan, family.writer, files, session));
  return fmt::format("({})", fmt::join(selects, " UNION ALL "));
}

} // namespace eltc::local
