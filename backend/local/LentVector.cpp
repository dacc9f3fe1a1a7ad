#include "backend/local/LentVector.h"
#include "ir/kernels/StringSlots.h"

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

/// DuckDB takes longer to find room for a string than most kernels take to make it. So it is given a blank block as if
/// that were the string, and the following ones are cut from that.
void LentVector::storeLongString(size_t row, std::string_view text) {
  static constexpr std::array<char, 4096> block{};
  if (text.size() > block.size() / 8) {
    duckdb_unsafe_vector_assign_string_element_len(vector_, row, text.data(), text.size());
    return;
  }
  StringSlot &slot = data<StringSlot>()[row];
  if (text.size() > room_.size()) {
    duckdb_unsafe_vector_assign_string_element_len(vector_, row, block.data(), block.size());
    room_ = {const_cast<char *>(slot.view().data()), block.size()};
  }
  text.copy(room_.data(), text.size());
  pointSlot(slot, {room_.data(), text.size()});
  room_ = room_.subspan(text.size());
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
