#pragma once

#include "ir/types/Type.h"
#include "ir/types/Value.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <deque>
#include <memory>
#include <type_traits>

namespace eltc {

/// The most rows that a kernel or a reader is given at once.
constexpr size_t batchSize = 2048;

/// A string of up to 12 bytes, or the first four and the address of a longer one.
struct StringSlot {
  static constexpr size_t inlineLength = 12;

  uint32_t length;
  char bytes[inlineLength];

  std::string_view view() const {
    if (length <= inlineLength)
      return {bytes, length};
    const char *address = nullptr;
    std::memcpy(static_cast<void *>(&address), bytes + 4, sizeof address);
    return {address, length};
  }
};

/// Where the elements of an array or the entries of a map lie in the child vector.
struct ListSlot {
  uint64_t offset;
  uint64_t length;
};

/// The rows [begin, end).
struct RowRange {
  size_t begin;
  size_t end;
};

/// One column of a batch of rows. The layout is DuckDB's, so the local engine lends its vectors without a copy.
///
/// Booleans and numbers are C++'s. A decimal is an int64_t up to 18 digits, else an Int128. Intervals are int32_t
/// months or int64_t microseconds, void is an int32_t that is always NULL, and a union is laid out as a struct.
class Vector {
public:
  static constexpr int narrowDecimalDigits = 18;

  Vector(const Vector &) = delete;
  Vector &operator=(const Vector &) = delete;
  virtual ~Vector() = default;

  Type type() const { return type_; }
  template <typename T> T *data() const { return static_cast<T *>(data_); }

  /// A bit for each row, set where it has a value; null if all do.
  const uint64_t *validity() const { return validity_; }
  bool isNull(size_t row) const { return validity_ != nullptr && (validity_[row / 64] >> (row % 64) & 1) == 0; }
  void setNull(size_t row);
  /// Makes NULL each of the first `rows` rows that is NULL in `other`.
  void addNullsOf(const Vector &other, size_t rows);

  /// Some rows without a NULL, from the first such row at or after `from`. They begin at `rows` if there is none.
  RowRange nextValues(size_t from, size_t rows) const {
    if (validity_ == nullptr)
      return {from, rows};
    for (; from < rows; from = (from | 63) + 1) {
      if (uint64_t ahead = validity_[from / 64] >> (from % 64); ahead != 0) {
        size_t nulls = std::countr_zero(ahead);
        return {std::min(from + nulls, rows), std::min(from + nulls + std::countr_one(ahead >> nulls), rows)};
      }
    }
    return {rows, rows};
  }

  /// Reads a row that is not NULL as bool, a number, Decimal, Date, Timestamp or string_view; or any row as a Value.
  template <typename T> T get(size_t row) const {
    if constexpr (std::is_same_v<T, Value>)
      return value(row);
    else if constexpr (std::is_same_v<T, std::string_view>)
      return data<StringSlot>()[row].view();
    else if constexpr (std::is_same_v<T, Decimal>)
      return {wideDecimal_ ? wideDecimal(row) : data<int64_t>()[row], scale_};
    else
      return data<T>()[row];
  }

  /// Writes a row, once. A Decimal already has the type's scale, and fits.
  template <typename T> void set(size_t row, const T &value) {
    if constexpr (std::is_same_v<T, Value> || std::is_same_v<T, Value::Items>)
      setValue(row, value);
    else if constexpr (std::is_convertible_v<T, std::string_view>)
      setString(row, value);
    else if constexpr (std::is_same_v<T, Decimal>)
      setDecimal(row, value.unscaled);
    else
      data<T>()[row] = value;
  }

  /// Writes the same value to the first `rows` rows.
  void fill(const Value &value, size_t rows);

  /// A struct's field, or at 0 the elements of an array or the entries of a map.
  Vector &child(size_t index) const { return *children_[index]; }
  /// Makes `row` a list of `length` new elements, and returns where they start in the child.
  size_t setList(size_t row, size_t length);

protected:
  explicit Vector(Type type);

  /// Gives `validity_` its memory, with every bit set.
  virtual void allowNulls() = 0;
  /// Copies a string that is too long for its slot.
  virtual void storeLongString(size_t row, std::string_view text) = 0;
  /// Lengthens the child by `count` rows, which may move its data, and returns its former length.
  virtual size_t growChild(size_t count) = 0;

  void *data_ = nullptr;
  uint64_t *validity_ = nullptr;
  std::vector<std::unique_ptr<Vector>> children_;

private:
  Value value(size_t row) const;
  void setValue(size_t row, const Value &value);

  // A lent vector aligns its 128-bit numbers to 8 bytes only.
  Int128 wideDecimal(size_t row) const {
    Int128 unscaled = 0;
    std::memcpy(&unscaled, data<char>() + row * sizeof unscaled, sizeof unscaled);
    return unscaled;
  }

  void setDecimal(size_t row, Int128 unscaled) {
    if (wideDecimal_)
      std::memcpy(data<char>() + row * sizeof unscaled, &unscaled, sizeof unscaled);
    else
      data<int64_t>()[row] = static_cast<int64_t>(unscaled);
  }

  void setString(size_t row, std::string_view text) {
    if (text.size() > StringSlot::inlineLength) {
      storeLongString(row, text);
      return;
    }
    StringSlot &slot = data<StringSlot>()[row];
    slot = {.length = static_cast<uint32_t>(text.size())};
    text.copy(slot.bytes, text.size());
  }

  Type type_;
  int scale_;
  bool wideDecimal_;
};

/// A vector with memory of its own.
class OwnedVector final : public Vector {
public:
  OwnedVector(Type type, size_t rows);
  /// The same value in every row.
  OwnedVector(Type type, size_t rows, const Value &value);

private:
  void allowNulls() override { validity_ = validityWords_.data(); }
  void storeLongString(size_t row, std::string_view text) override;
  size_t growChild(size_t count) override;
  void resize(size_t rows);

  size_t rows_ = 0;
  std::vector<uint64_t> dataWords_;
  std::vector<uint64_t> validityWords_;
  std::deque<std::string> longStrings_;
};

/// The types of the vectors below one of this type.
std::vector<Type> childTypes(Type type);

} // namespace eltc
