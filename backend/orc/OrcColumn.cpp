#include "backend/orc/OrcColumn.h"

#include "backend/formats/Format.h"
#include "backend/formats/ScalarText.h"
#include "backend/orc/OrcFiles.h"
#include "ir/kernels/Calendar.h"
#include "ir/support/Failure.h"

#include <llvm/ADT/StringRef.h>

#include <algorithm>

namespace eltc::formats {
namespace {

template <typename Read> void copyEach(const orc::ColumnVectorBatch &batch, OrcRows rows, Vector &vector, Read read) {
  if (!batch.hasNulls) {
    for (size_t index = 0; index < rows.count; ++index)
      vector.set(rows.to + index, read(rows.from + index));
    return;
  }
  const char *isPresent = batch.notNull.data();
  for (size_t index = 0; index < rows.count; ++index) {
    if (isPresent[rows.from + index] != 0)
      vector.set(rows.to + index, read(rows.from + index));
    else
      vector.setNull(rows.to + index);
  }
}

template <typename T, typename Batch = orc::LongVectorBatch>
void copyNumbers(const orc::ColumnVectorBatch &batch, OrcRows rows, Vector &vector) {
  const auto *numbers = static_cast<const Batch &>(batch).data.data();
  copyEach(batch, rows, vector, [=](size_t row) { return static_cast<T>(numbers[row]); });
}

void copyDecimals(const orc::ColumnVectorBatch &batch, OrcRows rows, Vector &vector) {
  if (const auto *narrow = dynamic_cast<const orc::Decimal64VectorBatch *>(&batch)) {
    const int64_t *values = narrow->values.data();
    return copyEach(batch, rows, vector, [=](size_t row) { return values[row]; });
  }
  const orc::Int128 *values = static_cast<const orc::Decimal128VectorBatch &>(batch).values.data();
  copyEach(batch, rows, vector,
           [=](size_t row) { return Decimal{Int128{values[row].getHighBits()} << 64 | values[row].getLowBits()}; });
}

void copyStrings(const orc::StringVectorBatch &batch, OrcRows rows, Vector &vector) {
  char *const *starts = batch.data.data();
  const int64_t *lengths = batch.length.data();
  bool isPadded = vector.type().is(TypeKind::Char);
  copyEach(batch, rows, vector, [=](size_t row) {
    llvm::StringRef text(starts[row], lengths[row]);
    return std::string_view(isPadded ? text.rtrim(' ') : text);
  });
}

void copyTimestamps(const orc::TimestampVectorBatch &batch, OrcRows rows, bool isHybrid, Vector &vector) {
  const int64_t *seconds = batch.data.data();
  const int64_t *nanos = batch.nanoseconds.data();
  copyEach(batch, rows, vector, [=](size_t row) {
    Timestamp timestamp{checkedMicros(seconds[row], microsPerSecond, nanos[row] / 1000)};
    if (nanos[row] % 1000 != 0)
      refuseNanoseconds(fmt::format("{}.{:09}", printTimestamp({seconds[row] * microsPerSecond}).str(), nanos[row]));
    return isHybrid ? fromHybridCalendar(timestamp) : timestamp;
  });
}

bool isNull(const orc::ColumnVectorBatch &batch, size_t row) { return batch.hasNulls && batch.notNull[row] == 0; }

/// Makes the lists, and returns the rows of their elements.
OrcRows copyLists(const orc::ColumnVectorBatch &batch, const int64_t *offsets, OrcRows rows, Vector &vector) {
  OrcRows elements{.from = static_cast<size_t>(offsets[rows.from]),
                   .count = static_cast<size_t>(offsets[rows.from + rows.count] - offsets[rows.from])};
  if (rows.count == 0)
    return elements;
  // The first row takes all the elements, and then shares them out.
  elements.to = vector.setList(rows.to, elements.count);
  copyEach(batch, rows, vector, [&](size_t row) {
    if (offsets[row + 1] < offsets[row])
      throw Failure("a list has a negative length");
    return ListSlot{elements.to + offsets[row] - elements.from, static_cast<uint64_t>(offsets[row + 1] - offsets[row])};
  });
  return elements;
}

} // namespace

void setNulls(Vector &vector, size_t first, size_t count) {
  for (size_t row = first; row < first + count; ++row)
    vector.setNull(row);
}

OrcColumn::OrcColumn(Type stored, Type declared, bool isHybridCalendar)
    : stored_(stored), isHybridCalendar_(isHybridCalendar) {
  bool fits = stored.isScalar() ? canEvolve(stored, declared) : stored.kind() == declared.kind();
  if (!fits || (stored.is(TypeKind::Union) && stored.fields().size() > declared.fields().size()))
    throw Failure("{} cannot be read as {}", stored, declared);
  std::span<const Field> fields = stored.fields();
  if (stored.is(TypeKind::Array)) {
    children_.emplace_back(stored.element(), declared.element(), isHybridCalendar);
  } else if (stored.is(TypeKind::Map)) {
    children_.emplace_back(stored.key(), declared.key(), isHybridCalendar);
    children_.emplace_back(stored.value(), declared.value(), isHybridCalendar);
  } else {
    for (const Field &field : declared.fields()) {
      auto found = std::ranges::find(fields, llvm::StringRef(field.name).lower(), &Field::name);
      storedFields_.push_back(found != fields.end() ? std::optional<size_t>(found - fields.begin()) : std::nullopt);
      if (found != fields.end())
        children_.emplace_back(found->type, field.type, isHybridCalendar);
    }
  }
}

void OrcColumn::copy(const orc::ColumnVectorBatch &batch, OrcRows rows, Vector &vector) const {
  if (stored_.is(TypeKind::Struct)) {
    copyFields(static_cast<const orc::StructVectorBatch &>(batch), rows, vector);
  } else if (stored_.is(TypeKind::Union)) {
    copyChoices(static_cast<const orc::UnionVectorBatch &>(batch), rows, vector);
  } else if (stored_.is(TypeKind::Array)) {
    const auto &lists = static_cast<const orc::ListVectorBatch &>(batch);
    children_[0].copy(*lists.elements, copyLists(batch, lists.offsets.data(), rows, vector), vector.child(0));
  } else if (stored_.is(TypeKind::Map)) {
    const auto &maps = static_cast<const orc::MapVectorBatch &>(batch);
    OrcRows entries = copyLists(batch, maps.offsets.data(), rows, vector);
    children_[0].copy(*maps.keys, entries, vector.child(0).child(0));
    children_[1].copy(*maps.elements, entries, vector.child(0).child(1));
  } else if (stored_ == vector.type()) {
    copyScalars(batch, rows, vector);
  } else {
    OwnedVector asStored(stored_, rows.count);
    copyScalars(batch, {rows.from, 0, rows.count}, asStored);
    for (size_t index = 0; index < rows.count; ++index)
      vector.set(rows.to + index, evolve(asStored.get<Value>(index), stored_, vector.type()));
  }
}

void OrcColumn::copyScalars(const orc::ColumnVectorBatch &batch, OrcRows rows, Vector &vector) const {
  switch (stored_.kind()) {
  case TypeKind::Boolean:
    return copyNumbers<bool>(batch, rows, vector);
  case TypeKind::TinyInt:
    return copyNumbers<int8_t>(batch, rows, vector);
  case TypeKind::SmallInt:
    return copyNumbers<int16_t>(batch, rows, vector);
  case TypeKind::Int:
    return copyNumbers<int32_t>(batch, rows, vector);
  case TypeKind::BigInt:
    return copyNumbers<int64_t>(batch, rows, vector);
  case TypeKind::Float:
    return copyNumbers<float, orc::DoubleVectorBatch>(batch, rows, vector);
  case TypeKind::Double:
    return copyNumbers<double, orc::DoubleVectorBatch>(batch, rows, vector);
  case TypeKind::Decimal:
    return copyDecimals(batch, rows, vector);
  case TypeKind::Date: {
    const int64_t *days = static_cast<const orc::LongVectorBatch &>(batch).data.data();
    return copyEach(batch, rows, vector, [days, isHybrid = isHybridCalendar_](size_t row) {
      Date date{static_cast<int32_t>(days[row])};
      return isHybrid && date < firstGregorianDay ? fromHybridCalendar(date) : date;
    });
  }
  case TypeKind::Timestamp:
  case TypeKind::TimestampLocalTZ:
    return copyTimestamps(static_cast<const orc::TimestampVectorBatch &>(batch), rows, isHybridCalendar_, vector);
  default:
    return copyStrings(static_cast<const orc::StringVectorBatch &>(batch), rows, vector);
  }
}

void OrcColumn::copyFields(const orc::StructVectorBatch &batch, OrcRows rows, Vector &vector) const {
  auto child = children_.begin();
  for (size_t field = 0; field < storedFields_.size(); ++field) {
    if (std::optional<size_t> stored = storedFields_[field])
      (child++)->copy(*batch.fields[*stored], rows, vector.child(field));
    else
      setNulls(vector.child(field), rows.to, rows.count);
  }
  for (size_t index = 0; index < rows.count; ++index)
    if (isNull(batch, rows.from + index))
      vector.setNull(rows.to + index);
}

void OrcColumn::copyChoices(const orc::UnionVectorBatch &batch, OrcRows rows, Vector &vector) const {
  for (size_t index = 0; index < rows.count; ++index) {
    size_t from = rows.from + index;
    size_t to = rows.to + index;
    if (isNull(batch, from)) {
      vector.setNull(to);
      continue;
    }
    unsigned char tag = batch.tags[from];
    vector.child(0).set(to, static_cast<int8_t>(tag));
    for (size_t choice = 0; choice < storedFields_.size(); ++choice) {
      if (choice == tag)
        children_.at(tag).copy(*batch.children[tag], {batch.offsets[from], to, 1}, vector.child(choice + 1));
      else
        vector.child(choice + 1).setNull(to);
    }
  }
}

} // namespace eltc::formats
