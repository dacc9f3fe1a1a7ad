// The order of the floating-point operations is Hive's, so that the last digits are too.

#include "ir/functions/aggregates/Aggregates.h"
#include "ir/functions/aggregates/Group.h"
#include "ir/kernels/Decimal.h"

#include "ir/functions/BareNulls.h"
#include "ir/functions/numbers/WideDecimals.h"
#include "ir/kernels/NumberCast.h"
#include <cmath>

namespace eltc {
namespace {

/// Of one variable.
struct Spread {
  double count = 0;
  double sum = 0;
  /// The sum of the squared distances from the mean.
  double squares = 0;
};

Spread runningSpread(const Group &group, size_t argument) {
  Spread spread;
  group.forEachRow([&](size_t row) {
    auto x = group[argument].real(row);
    spread.sum += x;
    double distance = ++spread.count * x - spread.sum;
    if (spread.count > 1)
      spread.squares += distance * distance / (spread.count * (spread.count - 1));
  });
  return spread;
}

/// Hive's planner turns the variance of a group into sums of casts, which lose a small spread of large numbers.
Spread summedSpread(const Group &group, bool ofDecimals) {
  Spread spread;
  auto add = [&](double x) { spread = {spread.count + 1, spread.sum + x, spread.squares + x * x}; };
  group.forEachRow([&](size_t row) {
    if (!ofDecimals)
      add(group[0].real(row));
    else if (std::optional<Decimal> seen = asUdfDecimal(group[0].get<Decimal>(row)))
      add(decimalToDouble(*seen));
  });
  spread.squares -= spread.sum * spread.sum / spread.count;
  return spread;
}

/// How many rows go to estimate the mean.
enum Of : uint8_t { Population = 0, Sample = 1 };

std::vector<Overload> dispersion(Of of, double (*fromVariance)(double)) {
  auto kernel = [=](const CallSite &site) {
    bool ofDecimals = site.type(0).is(TypeKind::Decimal);
    return groupKernel(site, [=, isOverWindow = site.isOverWindow](const Group &group) {
      Spread spread = isOverWindow ? runningSpread(group, 0) : summedSpread(group, ofDecimals);
      double freedom = spread.count - static_cast<double>(of);
      return freedom > 0 ? Value(fromVariance(spread.squares / freedom)) : Value();
    });
  };
  return {{of == Sample ? "(number|string as double x) -> double" : "(number|text as double x) -> double", kernel}};
}

double itself(double variance) { return variance; }

/// Of the pairs (y, x). The sums are of the products of their distances from the means.
struct Fit {
  double count = 0;
  double meanX = 0;
  double meanY = 0;
  double xx = 0;
  double yy = 0;
  double xy = 0;
};

Fit fitOf(const Group &group, size_t argumentX, size_t argumentY) {
  Fit fit;
  group.forEachRow([&](size_t row) {
    auto x = group[argumentX].real(row);
    auto y = group[argumentY].real(row);
    double stepX = x - fit.meanX;
    double stepY = y - fit.meanY;
    fit.meanX += stepX / ++fit.count;
    fit.meanY += stepY / fit.count;
    if (fit.count > 1) {
      fit.xy += stepX * (y - fit.meanY);
      fit.xx += stepX * (x - fit.meanX);
      fit.yy += stepY * (y - fit.meanY);
    }
  });
  return fit;
}

constexpr size_t dependent = 0;
constexpr size_t independent = 1;
constexpr std::string_view ofPairs = "(number as double y, number as double x) -> double";

KernelFactory overGroup(const std::function<Value(const Group &)> &compute) {
  return [=](const CallSite &site) { return groupKernel(site, compute); };
}

std::vector<Overload> covariance(Of of) {
  return {{"(number as double a, number as double b) -> double", overGroup([=](const Group &group) {
             Fit fit = fitOf(group, 0, 1);
             double freedom = fit.count - static_cast<double>(of);
             return freedom > 0 ? Value(fit.xy / freedom) : Value();
           })}};
}

std::vector<Overload> regression(Value (*compute)(const Fit &)) {
  return {{ofPairs, overGroup([=](const Group &group) { return compute(fitOf(group, independent, dependent)); })}};
}

std::vector<Overload> squares(size_t argument) {
  return {{ofPairs, overGroup([=](const Group &group) {
             Spread spread = runningSpread(group, argument);
             return spread.count > 0 ? Value(spread.squares) : Value();
           })}};
}

Value decimalMean(const Group &group, size_t argument, Type type) {
  std::optional<Decimal> sum = Decimal();
  int64_t count = 0;
  group.forEachRow([&](size_t row) {
    sum = sum ? addDecimals(*sum, group[argument].get<Decimal>(row)) : sum;
    ++count;
  });
  sum = fitDecimal(sum, decimalSumType(type));
  std::optional<Decimal> mean = fitDecimal(sum ? divideDecimals(*sum, {count}) : sum, decimalAverageType(type));
  return mean ? Value(*mean) : Value();
}

std::vector<Overload> mean(size_t argument) {
  auto ofDecimals = [=](const CallSite &site) {
    return groupKernel(
        site, [=, type = site.type(argument)](const Group &group) { return decimalMean(group, argument, type); });
  };
  return {{ofPairs, overGroup([=](const Group &group) {
             Spread spread = runningSpread(group, argument);
             return spread.count > 0 ? Value(spread.sum / spread.count) : Value();
           })},
          {argument == dependent ? "(decimal y, number x) -> as avg(y)" : "(number y, decimal x) -> as avg(x)",
           ofDecimals, [=](std::span<const Argument>, CallTypes &types) {
             types.result = decimalAverageType(types.parameters[argument]);
           }}};
}

Value countPairs(const Group &group) {
  int64_t count = 0;
  group.forEachRow([&](size_t) { ++count; });
  return count;
}

Value correlation(const Fit &fit) {
  return fit.xx == 0 || fit.yy == 0 ? Value() : Value(fit.xy / std::sqrt(fit.yy) / std::sqrt(fit.xx));
}

Value slope(const Fit &fit) { return fit.xx == 0 ? Value() : Value(fit.xy / fit.xx); }

Value intercept(const Fit &fit) { return fit.xx == 0 ? Value() : Value(fit.meanY - fit.xy / fit.xx * fit.meanX); }

Value determination(const Fit &fit) {
  return fit.xx == 0 ? Value() : Value(fit.yy == 0 ? 1 : fit.xy * fit.xy / fit.xx / fit.yy);
}

Value products(const Fit &fit) { return fit.count == 0 ? Value() : Value(fit.xy); }

} // namespace

void addStatistics(Registry &registry) {
  auto add = [&](std::string_view name, std::string_view doc, std::vector<Overload> overloads,
                 std::vector<std::string_view> aliases = {}) {
    for (Overload &overload : overloads)
      if (!overload.typeRule)
        overload.typeRule = keepWideDecimals;
    registry.add({.name = name,
                  .aliases = std::move(aliases),
                  .kind = FunctionKind::Aggregate,
                  .doc = doc,
                  .overloads = withoutBareNulls(std::move(overloads))});
  };
  add("var_pop", "The variance of a population.", dispersion(Population, itself), {"variance"});
  add("var_samp", "The variance of a sample; NULL for one value.", dispersion(Sample, itself));
  add("stddev_pop", "The standard deviation of a population.", dispersion(Population, std::sqrt), {"std", "stddev"});
  add("stddev_samp", "The standard deviation of a sample; NULL for one value.", dispersion(Sample, std::sqrt));
  add("covar_pop", "The covariance of a population, over the pairs without a NULL.", covariance(Population));
  add("covar_samp", "The covariance of a sample, over the pairs without a NULL.", covariance(Sample));
  add("corr", "Pearson's coefficient of correlation; NULL if either side never varies.", regression(correlation));
  add("regr_count", "The number of pairs without a NULL.", {{"(number y, number x) -> bigint", overGroup(countPairs)}});
  add("regr_avgx", "The mean of `x`, over the pairs without a NULL.", mean(independent));
  add("regr_avgy", "The mean of `y`, over the pairs without a NULL.", mean(dependent));
  add("regr_sxx", "The sum of the squared distances of `x` from its mean.", squares(independent));
  add("regr_syy", "The sum of the squared distances of `y` from its mean.", squares(dependent));
  add("regr_sxy", "The sum of the products of both distances from the means.", regression(products));
  add("regr_slope", "The slope of the line of least squares; NULL if `x` never varies.", regression(slope));
  add("regr_intercept", "The `y` of that line where `x` is zero.", regression(intercept));
  add("regr_r2", "The share of the variance of `y` that the line explains.", regression(determination));
}

} // namespace eltc
