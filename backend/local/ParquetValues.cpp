#include "backend/local/ParquetValues.h"

#include "backend/local/KernelCall.h"
#include "backend/local/Representation.h"
#include "ir/kernels/Calendar.h"
#include "ir/kernels/Cast.h"
#include "ir/kernels/Decimal.h"
#include "ir/kernels/TimeZone.h"

#include <fmt/ranges.h>
#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/JSON.h>

namespace eltc::local {
namespace {

/// Applies `change`, which spells a function of its operand, to each element of a list.
std::string mapped(Database &database, std::string_view list,
                   llvm::function_ref<std::string(const std::string &)> change) {
  std::string element = database.newName("element");
  return fmt::format("list_transform({}, lambda {}: {})", list, element, change(element));
}

std::string rebuiltStruct(std::string_view original, const std::vector<std::string> &assignments) {
  return fmt::format("CASE WHEN {} IS NOT NULL THEN struct_pack({}) END", original, fmt::join(assignments, ", "));
}

/// With its declared precision, which DuckDB's own type for a decimal does not keep.
std::string exactType(Type type) {
  return type.is(TypeKind::Decimal) ? fmt::format("DECIMAL({},{})", type.precision(), type.scale()) : sqlType(type);
}

bool isInteger(duckdb_type id) { return DUCKDB_TYPE_TINYINT <= id && id <= DUCKDB_TYPE_UBIGINT; }

bool isTimestamp(duckdb_type id) {
  return llvm::is_contained(
      {DUCKDB_TYPE_TIMESTAMP, DUCKDB_TYPE_TIMESTAMP_MS, DUCKDB_TYPE_TIMESTAMP_NS, DUCKDB_TYPE_TIMESTAMP_TZ}, id);
}

/// Whether Hive reads the one as the other. A number that does not fit is NULL.
bool convertsAsNumber(duckdb_type stored, Type wanted) {
  if (wanted.isFloating() && (stored == DUCKDB_TYPE_FLOAT || stored == DUCKDB_TYPE_DOUBLE))
    return true;
  return (wanted.isNumber() && isInteger(stored)) || (wanted.is(TypeKind::Decimal) && stored == DUCKDB_TYPE_DECIMAL);
}

/// The type that the stored values are read as first, if Hive then converts them to the wanted one.
std::optional<Type> convertsFrom(duckdb_logical_type stored, Type wanted) {
  duckdb_type id = duckdb_get_type_id(stored);
  if (id == DUCKDB_TYPE_DECIMAL && (wanted.isText() || wanted.isFloating()))
    return Type::decimal(duckdb_decimal_width(stored), duckdb_decimal_scale(stored));
  if ((id == DUCKDB_TYPE_FLOAT || id == DUCKDB_TYPE_DOUBLE) && (wanted.isText() || wanted.is(TypeKind::Decimal)))
    return id == DUCKDB_TYPE_FLOAT ? TypeKind::Float : TypeKind::Double;
  if (wanted.isText() && (isInteger(id) || isTimestamp(id) || id == DUCKDB_TYPE_BOOLEAN))
    return isInteger(id) ? TypeKind::BigInt : isTimestamp(id) ? TypeKind::Timestamp : TypeKind::Boolean;
  return std::nullopt;
}

std::string_view describe(duckdb_type id) {
  if (isInteger(id))
    return "integers";
  if (isTimestamp(id))
    return "timestamps";
  switch (id) {
  case DUCKDB_TYPE_BOOLEAN:
    return "booleans";
  case DUCKDB_TYPE_FLOAT:
  case DUCKDB_TYPE_DOUBLE:
    return "floating-point numbers";
  case DUCKDB_TYPE_DECIMAL:
    return "decimals";
  case DUCKDB_TYPE_VARCHAR:
  case DUCKDB_TYPE_BLOB:
    return "strings";
  case DUCKDB_TYPE_DATE:
    return "dates";
  case DUCKDB_TYPE_LIST:
    return "arrays";
  case DUCKDB_TYPE_MAP:
    return "maps";
  case DUCKDB_TYPE_STRUCT:
    return "structs";
  default:
    return "a type that Hive lacks";
  }
}

} // namespace

const StoredField *findField(std::span<const StoredField> stored, std::string_view name) {
  auto found = std::ranges::find_if(
      stored, [&](const StoredField &field) { return llvm::StringRef(field.name).equals_insensitive(name); });
  return found != stored.end() ? &*found : nullptr;
}

std::string ParquetDecoder::field(const StoredField *stored, const Field &wanted) {
  return stored != nullptr ? decode(stored->sql, stored->type, wanted) : sqlLiteral({}, wanted.type);
}

std::string ParquetDecoder::decode(const std::string &sql, duckdb_logical_type stored, const Field &wanted) {
  duckdb_type id = duckdb_get_type_id(stored);
  Type type = wanted.type;
  if (id == DUCKDB_TYPE_SQLNULL)
    return sqlLiteral({}, type);
  if (id == DUCKDB_TYPE_BOOLEAN && type.is(TypeKind::Boolean))
    return sql;
  if (id == DUCKDB_TYPE_DECIMAL && type.is(TypeKind::Decimal) && duckdb_decimal_scale(stored) == type.scale() &&
      duckdb_decimal_width(stored) <= type.precision())
    return sqlCast(sql, type);
  if (convertsAsNumber(id, type))
    return sqlCast(fmt::format("TRY_CAST({} AS {})", sql, exactType(type)), type);
  if ((id == DUCKDB_TYPE_VARCHAR || id == DUCKDB_TYPE_BLOB) && (type.isText() || type.is(TypeKind::Binary)))
    return text(id == DUCKDB_TYPE_BLOB ? sql : fmt::format("encode({})", sql), type);
  if (id == DUCKDB_TYPE_DATE && type.is(TypeKind::Date))
    return date(sql);
  if (isTimestamp(id) && (type.is(TypeKind::Timestamp) || type.is(TypeKind::TimestampLocalTZ)))
    return timestamp(sql, id, type);
  if (id == DUCKDB_TYPE_LIST && type.is(TypeKind::Array))
    return list(sql, stored, wanted);
  if (id == DUCKDB_TYPE_MAP && type.is(TypeKind::Map))
    return map(sql, stored, wanted);
  if (id == DUCKDB_TYPE_STRUCT && type.is(TypeKind::Struct))
    return structure(sql, stored, type);
  if (std::optional<Type> from = convertsFrom(stored, type))
    return converted(sql, stored, *from, wanted);
  throw Failure("`{}` holds {} in `{}`, where the table has {}", path_, describe(id), wanted.name, type)
      .help("declare it with the file's type, and cast it in a map");
}

std::string ParquetDecoder::converted(const std::string &sql, duckdb_logical_type stored, Type from,
                                      const Field &wanted) {
  Operand value{decode(sql, stored, {wanted.name, from}), from};
  // A cast would spell these two otherwise.
  if (wanted.type.isText() && (from.is(TypeKind::Decimal) || from.is(TypeKind::Boolean))) {
    Kernel spell = from.is(TypeKind::Decimal)
                       ? rowKernel([](Decimal number) { return formatDecimal(trimZeros(number)); })
                       : rowKernel([](bool truth) { return std::string_view(truth ? "true" : "false"); });
    return text(callKernel(database_, spell, {value}, TypeKind::String), wanted.type);
  }
  return callKernel(database_, castKernel(from, wanted.type, session_), {value}, wanted.type);
}

std::string ParquetDecoder::structure(const std::string &sql, duckdb_logical_type stored, Type type) {
  std::vector<StoredField> fields;
  for (size_t index = 0; index < duckdb_struct_type_child_count(stored); ++index)
    fields.push_back({takeString(duckdb_struct_type_child_name(stored, index)),
                      fmt::format("struct_extract_at({}, {})", sql, index + 1),
                      LogicalType(duckdb_struct_type_child_type(stored, index))});
  std::vector<std::string> assignments;
  for (const Field &wanted : type.fields())
    assignments.push_back(
        fmt::format("{} := {}", fieldName(assignments.size()), field(findField(fields, wanted.name), wanted)));
  return rebuiltStruct(sql, assignments);
}

std::string ParquetDecoder::list(const std::string &sql, duckdb_logical_type stored, const Field &wanted) {
  return mapped(database_, sql, [&](const std::string &element) {
    return decode(element, LogicalType(duckdb_list_type_child_type(stored)), {wanted.name, wanted.type.element()});
  });
}

std::string ParquetDecoder::map(const std::string &sql, duckdb_logical_type stored, const Field &wanted) {
  return mapped(database_, fmt::format("map_entries({})", sql), [&](const std::string &entry) {
    LogicalType key(duckdb_map_type_key_type(stored));
    LogicalType value(duckdb_map_type_value_type(stored));
    return fmt::format("struct_pack({} := {}, {} := {})", fieldName(0),
                       decode(entry + "['key']", key, {wanted.name, wanted.type.key()}), fieldName(1),
                       decode(entry + "['value']", value, {wanted.name, wanted.type.value()}));
  });
}

std::string ParquetDecoder::text(const std::string &bytes, Type type) {
  if (!type.is(TypeKind::Char) && !type.is(TypeKind::Varchar))
    return bytes;
  return callKernel(database_, castKernel(TypeKind::String, type, session_), {{bytes, TypeKind::String}}, type);
}

std::string ParquetDecoder::date(const std::string &sql) {
  if (!clock_.hasJulianDays)
    return sql;
  Kernel fromHybrid = rowKernel([](Date stored) { return fromHybridCalendar(stored); });
  return callKernel(database_, fromHybrid, {{sql, TypeKind::Date}}, TypeKind::Date);
}

std::string ParquetDecoder::timestamp(const std::string &sql, duckdb_type stored, Type type) {
  if (stored == DUCKDB_TYPE_TIMESTAMP_NS) {
    Kernel toMicros = rowKernel([](int64_t nanos) {
      Timestamp timestamp{(nanos - floorMod(nanos, 1000)) / 1000};
      if (nanos % 1000 != 0)
        refuseNanoseconds(fmt::format("{}.{:09}", printTimestamp({epochSeconds(timestamp) * microsPerSecond}).str(),
                                      floorMod(nanos, 1000 * microsPerSecond)));
      return timestamp;
    });
    return callKernel(database_, toMicros, {{fmt::format("epoch_ns({})", sql), TypeKind::BigInt}}, type);
  }
  bool isInstant = stored == DUCKDB_TYPE_TIMESTAMP_TZ;
  bool isInt96 = stored == DUCKDB_TYPE_TIMESTAMP && clock_.usesInt96;
  std::string micros = isInstant ? fmt::format("make_timestamp(epoch_us({}))", sql) : sqlCast(sql, type);
  if (!isInstant && !isInt96)
    return micros;
  TimeZone zone;
  if (type.is(TypeKind::Timestamp))
    zone = TimeZone(isInt96 && !clock_.timeZone.empty() ? clock_.timeZone : session_.timeZone);
  Kernel toWallClock =
      rowKernel([zone, isInt96](Timestamp utc) { return zone.toWallClock(isInt96 ? fromHybridCalendar(utc) : utc); });
  return callKernel(database_, toWallClock, {{micros, type}}, type);
}

std::string encodeForParquet(Database &database, const std::string &sql, const Field &column) {
  Type type = column.type;
  auto encode = [&](const std::string &part, Type partType) {
    return encodeForParquet(database, part, {column.name, partType});
  };
  switch (type.kind()) {
  case TypeKind::Decimal:
    return fmt::format("CAST({} AS {})", sql, exactType(type));
  case TypeKind::String:
  case TypeKind::Varchar:
  case TypeKind::Char: {
    Kernel checkText = rowKernel([name = column.name](std::string_view text) {
      if (!llvm::json::isUTF8(text))
        throw Failure("a value of column `{}` is not UTF-8, which Parquet demands of a string", name)
            .help("convert it with `decode`, or keep it in a `binary` column");
      return true;
    });
    return fmt::format("CASE WHEN {} THEN decode({}) END",
                       callKernel(database, checkText, {{sql, type}}, TypeKind::Boolean), sql);
  }
  case TypeKind::Array:
    return mapped(database, sql, [&](const std::string &element) { return encode(element, type.element()); });
  case TypeKind::Map:
    return fmt::format("map_from_entries({})",
                       mapped(database, sql, [&](const std::string &entry) { return encode(entry, type.element()); }));
  case TypeKind::Struct: {
    std::vector<std::string> assignments;
    for (const Field &field : type.fields())
      assignments.push_back(
          fmt::format("{} := {}", sqlIdentifier(field.name), encode(fieldOf(sql, assignments.size()), field.type)));
    return rebuiltStruct(sql, assignments);
  }
  case TypeKind::Void:
  case TypeKind::TimestampLocalTZ:
  case TypeKind::IntervalYearMonth:
  case TypeKind::IntervalDayTime:
  case TypeKind::Union:
    throw Failure("Hive cannot write column `{}` as Parquet, since it holds {}", column.name, type)
        .help("cast it, or store the rows as ORC");
  default:
    return sql;
  }
}

} // namespace eltc::local
