#include "ir/functions/BareNulls.h"
#include "ir/functions/aggregates/Aggregates.h"
#include "ir/functions/aggregates/Group.h"

namespace eltc {
namespace {

/// The fallback is cast to the type of the value.
template <int LeastRows> void neighbourTypes(std::span<const Argument> arguments, CallTypes &types) {
  types.result = arguments[0].type;
  if (arguments.size() > 1)
    atLeast(arguments[1], LeastRows, "the number of rows");
  if (arguments.size() > 2)
    types.parameters[2] = types.result;
}

} // namespace

void addWindowFunctions(Registry &registry) {
  auto add = [&](std::string_view name, std::string_view doc, std::string_view signature, TypeRule rule = {}) {
    registry.add(
        {.name = name, .kind = FunctionKind::Window, .doc = doc, .overloads = {{signature, {}, std::move(rule)}}});
  };
  add("row_number", "The row's place in its partition, from 1.", "() -> int");
  add("rank", "One more than the number of rows before this one and its peers.", "() -> int");
  add("dense_rank", "The rank, without gaps after peers.", "() -> int");
  add("percent_rank", "The rank, scaled to run from 0 to 1.", "() -> double");
  add("cume_dist", "The share of the rows that come before this one or are its peers.", "() -> double");
  add("ntile", "Which of `n` nearly equal runs of the partition holds the row, from 1.", "(const int n) -> int",
      [](std::span<const Argument> arguments, CallTypes &) { atLeast(arguments[0], 1, "the number of tiles"); });

  constexpr std::string_view neighbour = "(any x, [const int rows], [any fallback]) -> the type of x";
  add("lag", "The value one or more rows back, or the fallback before the partition's start.", neighbour,
      neighbourTypes<0>);
  add("lead", "The value one or more rows ahead, or the fallback past the partition's end.", neighbour,
      neighbourTypes<1>);

  constexpr std::string_view edge = "(T x, [const boolean skip_nulls]) -> T";
  add("first_value", "The value in the first row of the frame.", edge, refuseBareNullAt(1));
  add("last_value", "The value in the last row of the frame.", edge, refuseBareNullAt(1));
}

} // namespace eltc
