#pragma once

#include "backend/formats/Format.h"
#include "backend/local/Handle.h"

namespace eltc::local {

/// A flat vector of DuckDB's, to be read or written in place.
class LentVector final : public Vector {
public:
  LentVector(Type type, duckdb_vector vector);

private:
  void allowNulls() override;
  void storeLongString(size_t row, std::string_view text) override;
  size_t growChild(size_t count) override;
  void locate();

  duckdb_vector vector_;
  size_t childCapacity_ = 0;
  /// What is left of the latest block for strings.
  std::span<char> room_;
};

/// The first columns of a chunk, which have these types.
class LentChunk {
public:
  LentChunk(std::span<const Type> types, duckdb_data_chunk chunk);

  formats::Batch columns() const { return columns_; }

private:
  std::vector<std::unique_ptr<LentVector>> owned_;
  std::vector<Vector *> columns_;
};

} // namespace eltc::local
