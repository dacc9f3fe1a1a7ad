#include "backend/local/FileScan.h"

#include "backend/local/LentVector.h"
#include "backend/local/Representation.h"

#include <atomic>

namespace eltc::local {
namespace {

/// A scan, cut into pieces for threads to take in turn.
struct ScanPlan {
  struct Piece {
    formats::Split split;
    const FileScan::File *file;
  };

  ScanPlan(Database &database, FileScan files)
      : database(database), scan(std::move(files)), format(formats::openFormat(scan.layout)),
        selection{.hints = scan.hints} {
    for (const FileScan::Column &column : scan.columns) {
      types.push_back(column.type);
      if (!column.isPartition)
        selection.columns.push_back(column.position);
    }
    for (const FileScan::File &file : scan.files)
      for (formats::Split &split : format->split(file.data))
        pieces.push_back({std::move(split), &file});
  }

  Database &database;
  FileScan scan;
  /// Shared with the readers, which DuckDB ends when it likes.
  std::shared_ptr<formats::Format> format;
  std::vector<Type> types;
  formats::Selection selection;
  std::vector<Piece> pieces;
};

using NextPiece = std::atomic<size_t>;

/// One thread's place in a scan.
class Cursor {
public:
  explicit Cursor(const ScanPlan &plan) : plan_(plan), format_(plan.format) {}

  size_t read(NextPiece &next, formats::Batch columns) {
    std::vector<Vector *> stored;
    for (size_t index = 0; index < columns.size(); ++index)
      if (!plan_.scan.columns[index].isPartition)
        stored.push_back(columns[index]);

    size_t rows = 0;
    while (!reader_ || (rows = reader_->read(stored)) == 0) {
      if (std::exchange(reader_, nullptr))
        plan_.database.progress().advance(std::min(piece_->split.end, piece_->split.file.size) - piece_->split.begin);
      size_t taken = next++;
      if (taken >= plan_.pieces.size())
        return 0;
      piece_ = &plan_.pieces[taken];
      reader_ = format_->read(piece_->split, plan_.selection);
    }

    for (size_t index = 0; index < columns.size(); ++index)
      if (const FileScan::Column &column = plan_.scan.columns[index]; column.isPartition)
        columns[index]->fill(piece_->file->partition[column.position], rows);
    return rows;
  }

private:
  const ScanPlan &plan_;
  std::shared_ptr<formats::Format> format_;
  const ScanPlan::Piece *piece_ = nullptr;
  std::unique_ptr<formats::Reader> reader_;
};

void describe(duckdb_bind_info info) {
  const auto &plan = *static_cast<ScanPlan *>(duckdb_bind_get_extra_info(info));
  for (size_t column = 0; column < plan.types.size(); ++column)
    duckdb_bind_add_result_column(info, columnName(column).c_str(), logicalType(plan.types[column]));
  if (plan.types.empty())
    duckdb_bind_add_result_column(info, "nothing", logicalType(TypeKind::Boolean));
  duckdb_bind_set_cardinality(info, plan.scan.rows + 1, false);
}

void start(duckdb_init_info info) {
  const auto &plan = *static_cast<ScanPlan *>(duckdb_init_get_extra_info(info));
  plan.database.progress().expect(plan.scan.bytes());
  duckdb_init_set_init_data(info, new NextPiece(0), destroy<NextPiece>);
  duckdb_init_set_max_threads(info, std::max<size_t>(plan.pieces.size(), 1));
}

void startThread(duckdb_init_info info) {
  const auto &plan = *static_cast<ScanPlan *>(duckdb_init_get_extra_info(info));
  duckdb_init_set_init_data(info, new Cursor(plan), destroy<Cursor>);
}

void produce(duckdb_function_info info, duckdb_data_chunk output) {
  const auto &plan = *static_cast<ScanPlan *>(duckdb_function_get_extra_info(info));
  auto &next = *static_cast<NextPiece *>(duckdb_function_get_init_data(info));
  auto &cursor = *static_cast<Cursor *>(duckdb_function_get_local_init_data(info));
  try {
    size_t rows = cursor.read(next, LentChunk(plan.types, output).columns());
    if (plan.types.empty())
      LentVector(TypeKind::Boolean, duckdb_data_chunk_get_vector(output, 0)).fill(false, rows);
    duckdb_data_chunk_set_size(output, rows);
  } catch (...) {
    duckdb_function_set_error(info, plan.database.relay(std::current_exception()));
  }
}

} // namespace

uint64_t FileScan::bytes() const {
  uint64_t total = 0;
  for (const File &file : files)
    total += file.data.size;
  return total;
}

std::string scanFiles(Database &database, FileScan scan) {
  Handle<duckdb_table_function, duckdb_destroy_table_function> function(duckdb_create_table_function());
  std::string name = database.newName("scan");
  duckdb_table_function_set_name(function, name.c_str());
  duckdb_table_function_set_extra_info(function, new ScanPlan(database, std::move(scan)), destroy<ScanPlan>);
  duckdb_table_function_set_bind(function, describe);
  duckdb_table_function_set_init(function, start);
  duckdb_table_function_set_local_init(function, startThread);
  duckdb_table_function_set_function(function, produce);
  duckdb_register_table_function(database.connection(), function);
  return name + "()";
}

} // namespace eltc::local
