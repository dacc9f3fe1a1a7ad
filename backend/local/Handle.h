#pragma once

#include <duckdb.h>

#include <string>
#include <utility>

namespace eltc::local {

/// Owns an object of DuckDB's C API.
template <typename T, void (*Destroy)(T *)> class Handle {
public:
  Handle() = default;
  explicit Handle(T object) : object_(object) {}
  Handle(Handle &&other) noexcept : object_(std::exchange(other.object_, {})) {}
  ~Handle() { Destroy(&object_); }

  operator T() const { return object_; }
  /// For the calls that fill it in, or take it by address.
  T *address() { return &object_; }

private:
  T object_{};
};

using Chunk = Handle<duckdb_data_chunk, duckdb_destroy_data_chunk>;
using LogicalType = Handle<duckdb_logical_type, duckdb_destroy_logical_type>;
using Result = Handle<duckdb_result, duckdb_destroy_result>;
using Statement = Handle<duckdb_prepared_statement, duckdb_destroy_prepare>;

/// Copies and frees text that DuckDB has allocated for the caller.
inline std::string takeString(const char *allocated) {
  std::string text = allocated;
  duckdb_free(const_cast<char *>(allocated));
  return text;
}

/// The callback that ends an object which DuckDB was given to keep.
template <typename T> void destroy(void *object) { delete static_cast<T *>(object); }

} // namespace eltc::local
