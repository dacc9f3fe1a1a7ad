#include "backend/warehouse/Catalog.h"

#include "backend/formats/Magic.h"
#include "backend/warehouse/Record.h"
#include "ir/support/Failure.h"

namespace eltc::warehouse {
namespace {

constexpr std::string_view heading = "eltc catalog, format ";

/// Takes the records in turn. Each belongs to the latest table, and that to the latest database.
class CatalogReader {
public:
  explicit CatalogReader(Catalog &catalog) : catalog_(catalog) {}

  bool add(const Record &record) {
    if (is(record, "database", 2)) {
      database_ = &catalog_.databases[record[1]];
      databaseName_ = record[1] == defaultDatabase ? "" : record[1];
      database_->folder = record[2];
      table_ = nullptr;
      return record[2].empty() ? databaseName_.empty() : isFolder(record[2]);
    }
    if (database_ != nullptr && is(record, "view", 1))
      return database_->views.insert(record[1]).second;
    if (database_ != nullptr && is(record, "table", 3)) {
      table_ = &database_->tables[record[1]];
      table_->definition.name = {databaseName_, record[1]};
      table_->definition.external = record[2] == "external";
      table_->folder = record[3];
      return isFolder(record[3]) && (record[2] == "external" || record[2] == "managed");
    }
    if (table_ != nullptr && is(record, "partition", 2)) {
      table_->partitions.emplace_hint(table_->partitions.end(), record[1], record[2]);
      return table_->definition.isPartitioned() && isPlainPath(record[1]) && (record[2].empty() || isFolder(record[2]));
    }
    return table_ != nullptr && (addColumn(record, table_->definition) || addStorage(record, table_->definition) ||
                                 addBuckets(record, table_->definition));
  }

private:
  static bool is(const Record &record, std::string_view kind, size_t fields) {
    return record[0] == kind && record.size() == fields + 1;
  }

  static bool isFolder(std::string_view path) {
    return isPlainPath(path) && path != ownFolder && !isBelow(path, ownFolder);
  }

  static bool addColumn(const Record &record, ir::Table &table) {
    bool isKey = is(record, "key", 2);
    if (!isKey && (!is(record, "column", 2) || table.isPartitioned()))
      return false;
    std::optional<Type> type = Type::parse(record[2]);
    table.columns.push_back({record[1], type.value_or(TypeKind::Void)});
    table.partitionColumnCount += isKey ? 1 : 0;
    return type && (!isKey || type->isScalar());
  }

  static bool addStorage(const Record &record, ir::Table &table) {
    if (is(record, "property", 2))
      return table.properties.emplace(record[1], record[2]).second;
    if (is(record, "serde-property", 2))
      return table.storage.serdeProperties.emplace(record[1], record[2]).second;
    if (!is(record, "storage", 5))
      return false;
    auto format = ir::FileFormat::Text;
    while (format != ir::FileFormat::Custom && formats::formatName(format) != record[1])
      format = static_cast<ir::FileFormat>(static_cast<int>(format) + 1);
    table.storage = {format, record[2], table.storage.serdeProperties, record[3], record[4], record[5]};
    return formats::formatName(format) == record[1];
  }

  static bool addBuckets(const Record &record, ir::Table &table) {
    if (is(record, "buckets", 1))
      return llvm::to_integer(record[1], table.buckets.emplace().count, 10) && table.buckets->count > 0;
    bool isSorting = is(record, "sorted-by", 2);
    if (!table.buckets || (!isSorting && !is(record, "clustered-by", 1)))
      return false;
    size_t column = std::ranges::find(table.columns, record[1], &ir::TableColumn::name) - table.columns.begin();
    if (isSorting)
      table.buckets->sortedBy.push_back({column, record[2] == "desc"});
    else
      table.buckets->columns.push_back(column);
    return column < table.dataColumnCount();
  }

  Catalog &catalog_;
  StoredDatabase *database_ = nullptr;
  std::string databaseName_;
  StoredTable *table_ = nullptr;
};

void printTable(const StoredTable &stored, std::string &text) {
  const ir::Table &table = stored.definition;
  const ir::Storage &storage = table.storage;
  printRecord({"table", table.name.table, table.external ? "external" : "managed", stored.folder}, text);
  for (const ir::TableColumn &column : table.dataColumns())
    printRecord({"column", column.name, column.type.str()}, text);
  for (const ir::TableColumn &column : table.partitionColumns())
    printRecord({"key", column.name, column.type.str()}, text);
  printRecord({"storage", formats::formatName(storage.format), storage.serde, storage.inputFormat, storage.outputFormat,
               storage.handler},
              text);
  for (const auto &[key, value] : storage.serdeProperties)
    printRecord({"serde-property", key, value}, text);
  for (const auto &[key, value] : table.properties)
    printRecord({"property", key, value}, text);
  if (table.buckets) {
    printRecord({"buckets", std::to_string(table.buckets->count)}, text);
    for (size_t column : table.buckets->columns)
      printRecord({"clustered-by", table.columns[column].name}, text);
    for (auto [column, descending] : table.buckets->sortedBy)
      printRecord({"sorted-by", table.columns[column].name, descending ? "desc" : "asc"}, text);
  }
  for (const auto &[name, folder] : stored.partitions)
    printRecord({"partition", name, folder}, text);
}

[[noreturn]] void refuseLine(const std::string &path, size_t number) {
  throw Failure("line {} of the catalog `{}` is damaged", number, path)
      .help("restore the file; or delete it, which keeps all data, and then `create` and `repair` the tables");
}

} // namespace

std::vector<std::string> StoredTable::partitionNames() const {
  if (!definition.isPartitioned())
    return {""};
  auto names = llvm::make_first_range(partitions);
  return {names.begin(), names.end()};
}

std::string StoredTable::folderOf(const std::string &partition) const {
  auto found = partitions.find(partition);
  return found == partitions.end() || found->second.empty() ? join(folder, partition) : found->second;
}

StoredTable *Catalog::find(const ir::TableName &name) {
  auto database = databases.find(databaseOf(name));
  if (database == databases.end())
    return nullptr;
  auto table = database->second.tables.find(name.table);
  return table == database->second.tables.end() ? nullptr : &table->second;
}

void Catalog::requireVersion(std::string_view start, const std::string &path) {
  llvm::StringRef rest = start;
  int version = 0;
  if (!rest.consume_front(heading) || rest.consumeInteger(10, version) || version < 1)
    refuseLine(path, 1);
  if (version > formatVersion)
    throw Failure("the catalog `{}` has format {}, and this eltc reads up to {}", path, version, formatVersion)
        .help("use the newer eltc that wrote it, or another `--warehouse`");
}

Catalog Catalog::parse(std::string_view text, const std::string &path) {
  requireVersion(text, path);
  Catalog catalog;
  CatalogReader reader(catalog);
  llvm::StringRef rest = llvm::StringRef(text).split('\n').second;
  for (size_t number = 2;; ++number) {
    llvm::StringRef line;
    std::tie(line, rest) = rest.split('\n');
    if (line.rtrim('\r') == "end" && rest.trim().empty())
      return catalog;
    if (!reader.add(parseRecord(line)))
      refuseLine(path, number);
  }
}

std::string Catalog::print() const {
  std::string text = fmt::format("{}{}\n", heading, formatVersion);
  for (const auto &[name, database] : databases) {
    printRecord({"database", name, database.folder}, text);
    for (const std::string &view : database.views)
      printRecord({"view", view}, text);
    for (const auto &[tableName, table] : database.tables)
      printTable(table, text);
  }
  return text + "end\n";
}

} // namespace eltc::warehouse
