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

template <typename T> struct Parameter {
  static constexpr bool takesNull = false;
  static T read(Vectors vectors, size_t index, size_t row) { return vectors[index]->get<T>(row); }
};

template <typename T> struct Parameter<std::optional<T>> {
  static constexpr bool takesNull = true;
  static std::optional<T> read(Vectors vectors, size_t index, size_t row) {
    return vectors[index]->isNull(row) ? std::nullopt : std::optional(vectors[index]->get<T>(row));
  }
};

template <> struct Parameter<Rest> {
  static constexpr bool takesNull = true;
  static Rest read(Vectors vectors, size_t index, size_t row) { return {vectors.subspan(index), row}; }
};

template <typename T> void store(Vector &result, size_t row, const T &value) { result.set(row, value); }

template <typename T> void store(Vector &result, size_t row, const std::optional<T> &value) {
  if (value)
    result.set(row, *value);
  else
    result.setNull(row);
}

template <typename... Parameters, typename Row, size_t... Index>
void loop(Row &compute, Vectors arguments, Vector &result, size_t rows, std::index_sequence<Index...> /*indices*/) {
  bool mayBeNull = (... || (!Parameter<Parameters>::takesNull && arguments[Index]->validity() != nullptr));
  for (size_t row = 0; row < rows; ++row) {
    if (mayBeNull && (... || (!Parameter<Parameters>::takesNull && arguments[Index]->isNull(row))))
      result.setNull(row);
    else
      store(result, row, compute(Parameter<Parameters>::read(arguments, Index, row)...));
  }
}

template <typename Row, typename Result, typename... Parameters>
Kernel batchLoop(Row compute, std::function<Result(Parameters...)> * /*signature*/) {
  return [compute = std::move(compute)](Vectors arguments, Vector &result, size_t rows) {
    Row own = compute;
    loop<std::decay_t<Parameters>...>(own, arguments, result, rows, std::index_sequence_for<Parameters...>());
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
