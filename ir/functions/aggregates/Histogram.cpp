#include "ir/functions/aggregates/Histogram.h"

#include "ir/kernels/JavaRandom.h"

#include <numeric>

namespace eltc {
namespace {

/// With which Hive draws lots between equal gaps.
constexpr int64_t seed = 31183;

/// Unlike `lower_bound`, it stops at the first bin that is neither above nor below, which decides where NaN goes.
size_t placeOf(double value, const std::vector<Bin> &bins) {
  size_t low = 0;
  for (size_t high = bins.size(); low < high;) {
    size_t middle = std::midpoint(low, high);
    if (bins[middle].centre > value)
      high = middle;
    else if (bins[middle].centre < value)
      low = middle + 1;
    else
      return middle;
  }
  return low;
}

void mergeNearest(std::vector<Bin> &bins, JavaRandom &lots) {
  auto nearest = bins.begin();
  double least = nearest[1].centre - nearest->centre;
  double ties = 1;
  for (auto bin = nearest + 1; bin + 1 < bins.end(); ++bin) {
    double gap = bin[1].centre - bin->centre;
    if (gap < least) {
      least = gap;
      ties = 1;
      nearest = bin;
    } else if (gap == least && lots.nextDouble() <= 1 / ++ties) {
      nearest = bin;
    }
  }
  double height = nearest->height + nearest[1].height;
  *nearest = {nearest->centre * (nearest->height / height) + nearest[1].centre / height * nearest[1].height, height};
  bins.erase(nearest + 1);
}

} // namespace

std::vector<Bin> histogram(std::span<const double> values, size_t limit) {
  JavaRandom lots(seed);
  std::vector<Bin> bins;
  for (double value : values) {
    auto place = bins.begin() + static_cast<ptrdiff_t>(placeOf(value, bins));
    if (place != bins.end() && place->centre == value)
      ++place->height;
    else
      bins.insert(place, {value, 1});
    if (bins.size() > limit)
      mergeNearest(bins, lots);
  }
  return bins;
}

double quantile(std::span<const Bin> bins, double fraction) {
  double total = 0;
  for (const Bin &bin : bins)
    total += bin.height;
  double below = 0;
  size_t index = 0;
  while (index + 1 < bins.size() && (below + bins[index].height) / total < fraction)
    below += bins[index++].height;
  if (index == 0)
    return bins[0].centre;
  double start = bins[index - 1].centre;
  return start + (fraction * total - below) * (bins[index].centre - start) / bins[index].height;
}

} // namespace eltc
