#pragma once

#include "ir/kernels/Kernel.h"

#include <cmath>
#include <limits>

// Loops for arithmetic so cheap that a test for NULL would cost more than it saves. They compute every row, whatever
// a NULL one holds, which lets the compiler use vector instructions.

namespace eltc {

/// Makes `result` NULL wherever an argument is.
void inheritNulls(Vectors arguments, Vector &result, size_t rows);

namespace detail {

template <typename T> void storeSlot(Vector & /*result*/, char *slots, size_t row, T value) {
  std::memcpy(slots + row * sizeof value, &value, sizeof value);
}

template <typename T> void storeSlot(Vector &result, char *slots, size_t row, std::optional<T> value) {
  if (value)
    storeSlot(result, slots, row, *value);
  else
    result.setNull(row);
}

} // namespace detail

/// `compute` takes the slot of the one argument, and returns the result's, or an optional of it.
template <typename Slot, typename Compute>
void mapSlots(Vectors arguments, Vector &result, size_t rows, Compute compute) {
  const Slot *operands = arguments[0]->data<Slot>();
  char *slots = result.data<char>();
#pragma GCC ivdep
  for (size_t row = 0; row < rows; ++row)
    detail::storeSlot(result, slots, row, compute(operands[row]));
  inheritNulls(arguments, result, rows);
}

/// The same, of two arguments.
template <typename Slot, typename Compute>
void zipSlots(Vectors arguments, Vector &result, size_t rows, Compute compute) {
  const Slot *left = arguments[0]->data<Slot>();
  const Slot *right = arguments[1]->data<Slot>();
  char *slots = result.data<char>();
#pragma GCC ivdep
  for (size_t row = 0; row < rows; ++row)
    detail::storeSlot(result, slots, row, compute(left[row], right[row]));
  inheritNulls(arguments, result, rows);
}

/// A kernel that needs nothing prepared.
using PlainKernel = void (*)(Vectors arguments, Vector &result, size_t rows);

/// Calls `use` with a zero of the C++ type that holds an integer or an interval.
template <typename Use> auto withIntegerSlot(Type type, Use use) {
  switch (type.kind()) {
  case TypeKind::TinyInt:
    return use(int8_t{});
  case TypeKind::SmallInt:
    return use(int16_t{});
  case TypeKind::BigInt:
  case TypeKind::IntervalDayTime:
    return use(int64_t{});
  default:
    return use(int32_t{});
  }
}

/// The same, for floats and doubles too.
template <typename Use> auto withNumberSlot(Type type, Use use) {
  if (type.is(TypeKind::Float))
    return use(float{});
  return type.is(TypeKind::Double) ? use(double{}) : withIntegerSlot(type, use);
}

/// The type in which a `T` is added or multiplied so that it wraps round, as in Java.
template <typename T>
using Wrapping =
    std::conditional_t<std::is_floating_point_v<T>, T, std::conditional_t<sizeof(T) == 8, uint64_t, uint32_t>>;

/// Java's cast between numbers: an integer wraps; a float saturates at an int or a long, and then wraps.
template <typename To, typename From> To javaCast(From number) {
  if constexpr (std::is_floating_point_v<From> && std::signed_integral<To>) {
    using Limits = std::numeric_limits<std::conditional_t<sizeof(To) == 8, int64_t, int32_t>>;
    if (std::abs(number) < -static_cast<From>(Limits::min()))
      return static_cast<To>(static_cast<decltype(Limits::min())>(number));
    return std::isnan(number) ? 0 : static_cast<To>(number < 0 ? Limits::min() : Limits::max());
  } else {
    return static_cast<To>(number);
  }
}

/// Java's `%`, for a divisor that is not zero.
template <typename T> T javaRemainder(T dividend, T divisor) {
  if constexpr (std::is_floating_point_v<T>)
    return std::fmod(dividend, divisor);
  else
    return divisor == -1 ? 0 : dividend % divisor;
}

inline bool isNarrowDecimal(Type type) { return type.precision() <= Vector::narrowDecimalDigits; }

/// Gives its first argument, whose slots are laid out as the result's.
void copyArgument(Vectors arguments, Vector &result, size_t rows);

} // namespace eltc
