#include "backend/local/LentVector.h"

namespace eltc::local {
namespace {

bool hasFields(Type type) { return type.is(TypeKind::Struct) || type.is(TypeKind::Union); }

} // namespace

LentVector::LentVector(Type type, duckdb_vector vector) : Vector(type), vector_(vector) {
  for (Type childType : childTypes(type)) {
    duckdb_vector child = hasFields(type) ? duckdb_struct_vector_get_child(vector, children_.size())
                                          : duckdb_list_vector_get_child(vector);
    children_.push_back(std::make_unique<LentVector>(childType, child));
  }
  locate();
}

void LentVector::locate() {
  data_ = duckdb_vector_get_data(vector_);
  validity_ = duckdb_vector_get_validity(vector_);
  if (hasFields(type()))
    for (const auto &field : children_)
      static_cast<LentVector &>(*field).locate();
}

void LentVector::allowNulls() {
  duckdb_vector_ensure_validity_writable(vector_);
  validity_ = duckdb_vector_get_validity(vector_);
}

void LentVector::storeLongString(size_t row, std::string_view text) {
  duckdb_unsafe_vector_assign_string_element_len(vector_, row, text.data(), text.size());
}

size_t LentVector::growChild(size_t count) {
  size_t offset = duckdb_list_vector_get_size(vector_);
  if (offset + count > childCapacity_) {
    childCapacity_ = std::bit_ceil(offset + count);
    duckdb_list_vector_reserve(vector_, childCapacity_);
    static_cast<LentVector &>(child(0)).locate();
  }
  duckdb_list_vector_set_size(vector_, offset + count);
  return offset;
}

LentChunk::LentChunk(std::span<const Type> types, duckdb_data_chunk chunk) {
  for (Type type : types) {
    owned_.push_back(std::make_unique<LentVector>(type, duckdb_data_chunk_get_vector(chunk, owned_.size())));
    columns_.push_back(owned_.back().get());
  }
}

} // namespace eltc::local
