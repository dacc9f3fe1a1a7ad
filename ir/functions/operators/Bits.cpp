#include "ir/functions/operators/Operators.h"
#include "ir/kernels/Slots.h"
#include "ir/types/Conversion.h"

#include <algorithm>

namespace eltc {
namespace {

void widestInteger(std::span<const Argument> arguments, CallTypes &types) {
  Type common = commonType(arguments.front().type, arguments.back().type);
  types.result = common.is(TypeKind::Void) ? TypeKind::Int : common;
  std::ranges::fill(types.parameters, types.result);
}

template <typename T, typename Operator> void combineBits(Vectors arguments, Vector &result, size_t rows) {
  zipSlots<T>(arguments, result, rows, Operator());
}

template <template <typename> typename Operator> std::vector<Overload> bitwise() {
  return {{"(integer a, integer b) -> integer",
           [](const CallSite &site) -> Kernel {
             return withIntegerSlot(site.result,
                                    []<typename T>(T) -> PlainKernel { return combineBits<T, Operator<T>>; });
           },
           widestInteger}};
}

template <typename T> void invertBits(Vectors arguments, Vector &result, size_t rows) {
  mapSlots<T>(arguments, result, rows, std::bit_not<T>());
}

Kernel inversion(const CallSite &site) {
  return withIntegerSlot(site.result, []<typename T>(T) -> PlainKernel { return invertBits<T>; });
}

/// Java takes the distance modulo the width.
template <typename Shift> std::vector<Overload> shifts(Shift shift) {
  return {{"(int x, int bits) -> int", [=](int32_t x, int32_t bits) -> int32_t { return shift(x, bits & 31); }},
          {"(bigint x, int bits) -> bigint", [=](int64_t x, int32_t bits) -> int64_t { return shift(x, bits & 63); }}};
}

} // namespace

void addBitOperators(Registry &registry) {
  registry.add({.name = "&", .doc = "The bits that are set in both.", .overloads = bitwise<std::bit_and>()});
  registry.add({.name = "|", .doc = "The bits that are set in either.", .overloads = bitwise<std::bit_or>()});
  registry.add({.name = "^", .doc = "The bits that are set in just one.", .overloads = bitwise<std::bit_xor>()});
  registry.add(
      {.name = "~", .doc = "Every bit inverted.", .overloads = {{"(integer x) -> integer", inversion, widestInteger}}});
  registry.add({.name = "shiftleft", .doc = "The bits moved to the left.", .overloads = shifts([](auto x, int bits) {
                                                                             return x << bits;
                                                                           })});
  registry.add({.name = "shiftright",
                .doc = "The bits moved to the right, keeping the sign.",
                .overloads = shifts([](auto x, int bits) { return x >> bits; })});
  registry.add({.name = "shiftrightunsigned",
                .doc = "The bits moved to the right, filling with zeros.",
                .overloads = shifts(
                    []<typename T>(T x, int bits) { return static_cast<T>(static_cast<Wrapping<T>>(x) >> bits); })});
}

} // namespace eltc
