#pragma once

#include "backend/formats/ParquetFooter.h"
#include "backend/local/Database.h"
#include "ir/functions/Function.h"

namespace eltc::local {

/// A column or a field as DuckDB reads it.
struct StoredField {
  std::string name;
  std::string sql;
  LogicalType type;
};

/// In whatever case. Null if there is none.
const StoredField *findField(std::span<const StoredField> stored, std::string_view name);

/// Spells the way from the values in a file to those that Hive reads.
class ParquetDecoder {
public:
  ParquetDecoder(Database &database, const Session &session, formats::ParquetClock clock, std::string path)
      : database_(database), session_(session), clock_(std::move(clock)), path_(std::move(path)) {}

  /// NULL if there is no `stored` one.
  std::string field(const StoredField *stored, const Field &wanted);

private:
  std::string decode(const std::string &sql, duckdb_logical_type stored, const Field &wanted);
  std::string converted(const std::string &sql, duckdb_logical_type stored, Type from, const Field &wanted);
  std::string structure(const std::string &sql, duckdb_logical_type stored, Type type);
  std::string list(const std::string &sql, duckdb_logical_type stored, const Field &wanted);
  std::string map(const std::string &sql, duckdb_logical_type stored, const Field &wanted);
  std::string text(const std::string &bytes, Type type);
  std::string date(const std::string &sql);
  std::string timestamp(const std::string &sql, duckdb_type stored, Type type);

  Database &database_;
  const Session &session_;
  formats::ParquetClock clock_;
  std::string path_;
};

/// The SQL for a column's value in the type that DuckDB writes as Hive would.
std::string encodeForParquet(Database &database, const std::string &sql, const Field &column);

} // namespace eltc::local
