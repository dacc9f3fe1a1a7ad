#include "ir/functions/aggregates/Aggregates.h"
#include "ir/functions/aggregates/Group.h"
#include "ir/functions/aggregates/Histogram.h"
#include "ir/kernels/Cast.h"
#include "ir/support/Failure.h"

#include "ir/functions/BareNulls.h"
#include "ir/functions/numbers/WideDecimals.h"
#include <cmath>

namespace eltc {
namespace {

/// The constant second argument of a percentile: one fraction, or an array of them.
class Fractions {
public:
  enum Ends : uint8_t { WithEnds, WithoutEnds };

  Fractions(const Argument &argument, Ends ends) : isArray_(argument.type.is(TypeKind::Array)) {
    Type type = isArray_ ? argument.type.element() : argument.type;
    const Value &given = *argument.constant;
    if (!type.isNumber() || given.isNull())
      throw Failure("a percentile needs a fraction, or an array of them");
    for (const Value &item : isArray_ ? given.items() : Value::Items{given}) {
      double fraction = item.isNull() ? -1 : castValue(item, type, TypeKind::Double, {}).real();
      if (!(ends == WithEnds ? 0 <= fraction && fraction <= 1 : 0 < fraction && fraction < 1))
        throw Failure("this percentile needs fractions {}", ends == WithEnds ? "from 0 to 1" : "above 0 and below 1")
            .help("the median is 0.5");
      fractions_.push_back(fraction);
    }
  }

  /// The result for each, in the shape of the argument.
  Value map(auto compute) const {
    Value::Items results;
    results.reserve(fractions_.size());
    for (double fraction : fractions_)
      results.emplace_back(compute(fraction));
    return isArray_ ? Value(std::move(results)) : results[0];
  }

private:
  bool isArray_;
  std::vector<double> fractions_;
};

enum class Between : uint8_t { Interpolated, Higher };

template <typename T> double exactPercentile(std::vector<T> &values, double fraction, Between between) {
  auto isBelow = [](T left, T right) { return left < right || (std::isnan(right) && !std::isnan(left)); };
  double position = static_cast<double>(values.size() - 1) * fraction;
  double lowPosition = std::floor(position);
  auto low = values.begin() + static_cast<ptrdiff_t>(lowPosition);
  std::nth_element(values.begin(), low, values.end(), isBelow);
  T high = position == lowPosition ? *low : *std::min_element(low + 1, values.end(), isBelow);
  if (high == *low || between == Between::Higher)
    return static_cast<double>(high);
  return (lowPosition + 1 - position) * static_cast<double>(*low) +
         (position - lowPosition) * static_cast<double>(high);
}

template <typename T> Overload exact(std::string_view signature, Between between) {
  auto kernel = [=](const CallSite &site) {
    return groupKernel(site, [=, fractions = Fractions(site.arguments[1], Fractions::WithEnds)](const Group &group) {
      std::vector<T> values = group.values<T>();
      return values.empty()
                 ? Value()
                 : fractions.map([&](double fraction) { return exactPercentile(values, fraction, between); });
    });
  };
  return {signature, kernel};
}

void needDecimalFractions(std::span<const Argument> arguments, CallTypes &types) {
  if (!types.parameters[1].element().is(TypeKind::Decimal))
    throw Failure("the fractions must be decimals, not {}", types.parameters[1].element())
        .help("write them as in `array(0.25, 0.5)`");
  keepWideDecimals(arguments, types);
}

std::vector<Overload> ofNumbers(Between between) {
  Overload several = exact<double>("(number as double x, const array fractions) -> array<double>", between);
  several.typeRule = needDecimalFractions;
  return {exact<double>("(number as double x, const decimal fraction) -> double", between), several};
}

size_t binCount(const Argument &argument, int least) { return atLeast(argument, least, "the number of bins"); }

Kernel approximatePercentile(const CallSite &site) {
  constexpr size_t usualBins = 10000;
  size_t limit = site.arguments.size() > 2 ? binCount(site.arguments[2], 1) : usualBins;
  return groupKernel(site, [=, fractions = Fractions(site.arguments[1], Fractions::WithoutEnds)](const Group &group) {
    std::vector<Bin> bins = histogram(group.values<double>(), limit);
    return bins.empty() ? Value() : fractions.map([&](double fraction) { return quantile(bins, fraction); });
  });
}

Kernel numericHistogram(const CallSite &site) {
  return groupKernel(site, [limit = binCount(site.arguments[1], 2)](const Group &group) {
    Value::Items bins;
    for (const Bin &bin : histogram(group.values<double>(), limit))
      bins.emplace_back(Value::Items{bin.centre, bin.height});
    return bins.empty() ? Value() : Value(std::move(bins));
  });
}

} // namespace

void addDistributions(Registry &registry) {
  auto add = [&](std::string_view name, std::string_view doc, std::vector<Overload> overloads) {
    for (Overload &overload : overloads)
      if (!overload.typeRule)
        overload.typeRule = keepWideDecimals;
    registry.add({.name = name, .kind = FunctionKind::Aggregate, .doc = doc, .overloads = std::move(overloads)});
  };
  add("percentile", "The exact percentile of integers, interpolated between the two nearest.",
      {exact<int64_t>("(bigint x, const double fraction) -> double", Between::Interpolated),
       exact<int64_t>("(bigint x, const array fractions) -> array<double>", Between::Interpolated)});
  add("percentile_cont", "The exact percentile of any numbers, interpolated between the two nearest.",
      ofNumbers(Between::Interpolated));
  add("percentile_disc", "The exact percentile of any numbers, as the higher of the two nearest.",
      ofNumbers(Between::Higher));
  add("percentile_approx", "A percentile read off a histogram of so many bins, or of 10,000.",
      withoutBareNulls({{"(number as double x, const floating|decimal fraction, [const integer bins]) -> double",
                         approximatePercentile, keepWideDecimals},
                        {"(number as double x, const array fractions, [const integer bins]) -> array<double>",
                         approximatePercentile, keepWideDecimals}}));
  add("histogram_numeric", "The centres `x` and the heights `y` of at most so many bins of uneven width.",
      withoutBareNulls({{"(number as double x, const int bins) -> array<struct<x:double,y:double>>", numericHistogram,
                         keepWideDecimals}}));
}

} // namespace eltc
