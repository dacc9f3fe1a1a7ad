#pragma once

#include "ir/kernels/Vector.h"

#include <orc/Vector.hh>

namespace eltc::formats {

/// Rows of an ORC batch, and where they go in a vector.
struct OrcRows {
  size_t from;
  size_t to;
  size_t count;
};

/// How the values of a type in an ORC file become those of a declared type.
class OrcColumn {
public:
  /// Fails if they cannot.
  OrcColumn(Type stored, Type declared, bool isHybridCalendar);

  void copy(const orc::ColumnVectorBatch &batch, OrcRows rows, Vector &vector) const;

private:
  void copyScalars(const orc::ColumnVectorBatch &batch, OrcRows rows, Vector &vector) const;
  void copyFields(const orc::StructVectorBatch &batch, OrcRows rows, Vector &vector) const;
  void copyChoices(const orc::UnionVectorBatch &batch, OrcRows rows, Vector &vector) const;

  Type stored_;
  bool isHybridCalendar_;
  /// An array's elements, a map's keys and values, a union's choices, or the declared fields that the file has.
  std::vector<OrcColumn> children_;
  /// For each declared field of a struct, its place in the file.
  std::vector<std::optional<size_t>> storedFields_;
};

void setNulls(Vector &vector, size_t first, size_t count);

} // namespace eltc::formats
