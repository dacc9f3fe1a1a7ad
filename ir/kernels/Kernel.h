#pragma once

#include "ir/kernels/Vector.h"

#include <functional>
#include <optional>
#include <span>
#include <utility>

namespace eltc {

using Vectors = std::span<const Vector *const>;

/// Computes a function for `rows` rows. Several threads may call one kernel at once. It may throw a Failure.
using Kernel = std::function<void(Vectors arguments, Vector &result, size_t rows)>;

/// As a kernel's last parameter: all the remaining arguments of the current row, NULLs included.
class Rest {
public:
  Rest(Vectors vectors, size_t row) : vectors_(vectors), row_(row) {}

  size_t size() const { return vectors_.size(); }
  Type type(size_t index) const { return vectors_[index]->type(); }
  bool isNull(size_t index) const { return vectors_[index]->isNull(row_); }
  template <typename T = Value> T get(size_t index) const { return vectors_[index]->get<T>(row_); }

private:
  Vectors vectors_;
  size_t row_;
};

namespace detail {

/// Whether a vector of T is simply an array of T.
template <typename T>
inline constexpr bool isPlainSlot = std::is_arithmetic_v<T> || std::is_same_v<T, Date> || std::is_same_v<T, Timestamp>;

/// Reads one parameter of a row function. It lives in registers, where no write to the result can touch it.
template <typename T> struct Input {
  Input(Vectors vectors, size_t index) : vector(vectors[index]), data(vector->data<void>()) {}

  void passNullsTo(Vector &result, size_t rows) const { result.addNullsOf(*vector, rows); }

  T operator[](size_t row) const {
    if constexpr (isPlainSlot<T>)
      return static_cast<const T *>(data)[row];
    else if constexpr (std::is_same_v<T, std::string_view>)
      return static_cast<const StringSlot *>(data)[row].view();
    else
      return vector->get<T>(row);
  }

  const Vector *vector;
  const void *data;
};

template <typename T> struct Input<std::optional<T>> : Input<T> {
  using Input<T>::Input;

  void passNullsTo(Vector & /*result*/, size_t /*rows*/) const {}
  std::optional<T> operator[](size_t row) const {
    return this->vector->isNull(row) ? std::nullopt : std::optional(Input<T>::operator[](row));
  }
};

template <> struct Input<Rest> {
  Input(Vectors vectors, size_t index) : rest(vectors.subspan(index)) {}

  void passNullsTo(Vector & /*result*/, size_t /*rows*/) const {}
  Rest operator[](size_t row) const { return {rest, row}; }

  Vectors rest;
};

struct Output {
  template <typename T> void set(size_t row, const T &value) const {
    if constexpr (isPlainSlot<T>)
      static_cast<T *>(data)[row] = value;
    else
      vector->set(row, value);
  }

  template <typename T> void set(size_t row, const std::optional<T> &value) const {
    if (value)
      set(row, *value);
    else
      vector->setNull(row);
  }

  Vector *vector;
  void *data;
};

/// NULLs are settled a word at a time, which leaves runs of rows for a loop without a test in it.
template <typename Row, typename... Inputs> void loop(Row &compute, Vector &result, size_t rows, Inputs... inputs) {
  (inputs.passNullsTo(result, rows), ...);
  Output output{&result, result.data<void>()};
  for (RowRange run = result.nextValues(0, rows); run.begin < rows; run = result.nextValues(run.end, rows))
    for (size_t row = run.begin; row < run.end; ++row)
      output.set(row, compute(inputs[row]...));
}

template <typename Row, typename Result, typename... Parameters>
Kernel batchLoop(Row compute, std::function<Result(Parameters...)> * /*signature*/) {
  return [compute = std::move(compute)](Vectors arguments, Vector &result, size_t rows) {
    Row own = compute;
    [&]<size_t... Index>(std::index_sequence<Index...>) {
      loop(own, result, rows, Input<std::decay_t<Parameters>>(arguments, Index)...);
    }(std::index_sequence_for<Parameters...>());
  };
}

} // namespace detail

/// Makes a kernel of a function of one row.
///
/// Its parameters and its result are what `Vector::get` and `set` take. A NULL argument gives NULL without a call,
/// unless the parameter is an optional or Rest; an empty optional result is NULL. Arguments after the last parameter
/// are ignored. Each batch works on a copy of the function, so a `mutable` lambda may keep a buffer and return a view
/// of it.
template <typename Row> Kernel rowKernel(Row compute) {
  using Signature = decltype(std::function(compute));
  return detail::batchLoop(std::move(compute), static_cast<Signature *>(nullptr));
}

} // namespace eltc
