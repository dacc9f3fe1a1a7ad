#include "ir/functions/numbers/WideDecimals.h"
#include "ir/functions/operators/ComparisonTypes.h"
#include "ir/functions/operators/Operators.h"
#include "ir/kernels/Cast.h"
#include "ir/kernels/Compare.h"
#include "ir/kernels/NumberCast.h"
#include "ir/kernels/Slots.h"

#include <algorithm>
#include <set>

namespace eltc {
namespace {

using Test = bool (*)(std::partial_ordering);

/// Compares two arguments in three-valued logic.
std::optional<bool> holds(const Rest &arguments, size_t left, Test test, size_t right) {
  if (arguments.isNull(left) || arguments.isNull(right))
    return std::nullopt;
  return test(compareValues(arguments.get(left), arguments.get(right), arguments.type(left)));
}

bool isEqual(std::partial_ordering order) { return order == 0; }
bool isAtMost(std::partial_ordering order) { return order <= 0; }

bool isNotDistinct(Rest pair) { return holds(pair, 0, isEqual, 1).value_or(pair.isNull(0) && pair.isNull(1)); }

std::optional<bool> isBetween(Rest arguments) {
  std::optional<bool> aboveLow = holds(arguments, 1, isAtMost, 0);
  std::optional<bool> belowHigh = holds(arguments, 0, isAtMost, 2);
  return aboveLow == true || belowHigh == false ? belowHigh : aboveLow;
}

std::optional<bool> isIn(Rest arguments) {
  std::optional<bool> found = false;
  for (size_t item = 1; item < arguments.size() && found != true; ++item)
    if (std::optional<bool> equal = holds(arguments, 0, isEqual, item); equal != false)
      found = equal;
  return found;
}

/// Hive looks for a number among several constants in a set, where -0.0 is not 0.0.
Kernel membership(const CallSite &site) {
  std::span items = std::span(site.arguments).subspan(1);
  if (!site.type(0).isFloating() || items.size() < 2 ||
      !std::ranges::all_of(items, std::identity(), &Argument::constant))
    return rowKernel(isIn);
  auto set = std::make_shared<std::set<Value>>();
  for (const Argument &item : items)
    set->insert(*item.constant);
  std::optional<bool> otherwise = set->contains(Value()) ? std::nullopt : std::optional(false);
  return rowKernel([=](const Value &value) { return set->contains(value) ? true : otherwise; });
}

/// Picks the first of the greatest arguments, or with `Sign` -1 of the least. NaN is the greatest number.
template <typename T, int Sign> void pickNumber(Vectors arguments, Vector &result, size_t rows) {
  auto isBelow = [](T left, T right) { return left < right || (std::isnan(right) && !std::isnan(left)); };
  T *best = result.data<T>();
  std::copy_n(arguments[0]->data<T>(), rows, best);
  for (const Vector *argument : arguments.subspan(1)) {
    const T *next = argument->data<T>();
    for (size_t row = 0; row < rows; ++row)
      best[row] = (Sign > 0 ? isBelow(best[row], next[row]) : isBelow(next[row], best[row])) ? next[row] : best[row];
  }
  inheritNulls(arguments, result, rows);
}

template <int Sign> Value pickValue(Rest arguments) {
  Value best = arguments.get(0);
  for (size_t index = 1; index < arguments.size() && !best.isNull(); ++index) {
    Value next = arguments.get(index);
    if (next.isNull() || (Sign > 0 ? best < next : next < best))
      best = std::move(next);
  }
  return best;
}

/// Of text beside numbers or times. Text that does not read as one gives NULL, but is passed over at the start.
template <int Sign> Kernel extremeOfMixed(const CallSite &site) {
  std::vector<Kernel> casts;
  for (const Argument &argument : site.arguments)
    casts.push_back(argument.type.is(TypeKind::Decimal) ? nearestRealKernel(site.result)
                                                        : castKernel(argument.type, site.result, site.session));
  return [casts](Vectors arguments, Vector &result, size_t rows) {
    inheritNulls(arguments, result, rows);
    std::vector<Value> best(rows);
    for (size_t index = 0; index < arguments.size(); ++index) {
      OwnedVector converted(result.type(), rows);
      casts[index](arguments.subspan(index, 1), converted, rows);
      for (size_t row = 0; row < rows; ++row) {
        Value next = converted.get<Value>(row);
        if (next.isNull() && !best[row].isNull())
          result.setNull(row);
        else if (best[row].isNull() || std::is_gt(Sign > 0 ? compareValues(next, best[row], result.type())
                                                           : compareValues(best[row], next, result.type())))
          best[row] = std::move(next);
      }
    }
    for (size_t row = 0; row < rows; ++row)
      if (!result.isNull(row))
        result.set(row, best[row]);
  };
}

template <int Sign> Kernel extreme(const CallSite &site) {
  if (site.type(0).isText() && !site.result.isText())
    return extremeOfMixed<Sign>(site);
  if (!site.result.isInteger() && !site.result.isFloating())
    return rowKernel(pickValue<Sign>);
  PlainKernel pick = withNumberSlot(site.result, []<typename T>(T) -> PlainKernel { return pickNumber<T, Sign>; });
  return convertingWideDecimals(site, site.result, pick);
}

} // namespace

void addComparisons(Registry &registry) {
  auto comparison = [](Test test) -> KernelFactory { return [=](Rest pair) { return holds(pair, 0, test, 1); }; };
  constexpr std::string_view ofAny = "(any a, any b) -> boolean";
  registry.add({.name = "=",
                .aliases = {"=="},
                .op = Op::Equal,
                .doc = "Whether both are equal; NaN equals itself.",
                .overloads = {{ofAny, comparison(isEqual), equalityTypes}}});
  registry.add({.name = "<>",
                .aliases = {"!="},
                .op = Op::NotEqual,
                .doc = "Whether they differ.",
                .overloads = {{ofAny, comparison([](auto order) { return order != 0; }), equalityTypes}}});
  registry.add({.name = "<=>",
                .aliases = {"is_not_distinct_from"},
                .op = Op::NullSafeEqual,
                .doc = "Whether both are equal or both are NULL; never NULL.",
                .overloads = {{ofAny, isNotDistinct, equalityTypes}}});

  auto addOrdering = [&](std::string_view name, Op op, std::string_view doc, Test test) {
    registry.add({.name = name,
                  .op = op,
                  .doc = doc,
                  .overloads = {{"(scalar a, scalar b) -> boolean", comparison(test), orderingTypes}}});
  };
  addOrdering("<", Op::Less, "Whether `a` comes before `b`; strings go by their bytes.",
              [](auto order) { return order < 0; });
  addOrdering("<=", Op::LessEqual, "Whether `a` comes before `b` or equals it.", isAtMost);
  addOrdering(">", Op::Greater, "Whether `a` comes after `b`; NaN is the greatest number.",
              [](auto order) { return order > 0; });
  addOrdering(">=", Op::GreaterEqual, "Whether `a` comes after `b` or equals it.",
              [](auto order) { return order >= 0; });

  registry.add({.name = "between",
                .op = Op::Between,
                .doc = "`x between low and high`: whether `x` lies within the bounds, which count.",
                .overloads = {{"(scalar x, scalar low, scalar high) -> boolean", isBetween, betweenTypes}}});
  registry.add({.name = "in",
                .op = Op::In,
                .doc = "`x in (a, b)`: whether an item equals `x`; NULL rather than false if an item is NULL.",
                .overloads = {{"(any x, any item...) -> boolean", membership, inTypes}}});

  constexpr std::string_view ofSeveral = "(scalar a, scalar b...) -> their common type";
  registry.add({.name = "greatest",
                .doc = "The greatest argument; NULL if any is.",
                .overloads = {{ofSeveral, extreme<1>, extremeTypes}}});
  registry.add({.name = "least",
                .doc = "The least argument; NULL if any is.",
                .overloads = {{ofSeveral, extreme<-1>, extremeTypes}}});
}

} // namespace eltc
