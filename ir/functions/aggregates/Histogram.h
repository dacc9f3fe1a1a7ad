#pragma once

#include <span>
#include <vector>

namespace eltc {

struct Bin {
  double centre;
  double height;
};

/// The streaming histogram of Ben-Haim and Tom-Tov, in order of centres. Each value opens a bin, and whenever there are
/// more than `limit` the two nearest merge. So it depends on the order of the values.
std::vector<Bin> histogram(std::span<const double> values, size_t limit);

/// Interpolates between centres. There is at least one bin.
double quantile(std::span<const Bin> bins, double fraction);

} // namespace eltc
