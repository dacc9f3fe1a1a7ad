#pragma once

#include <cstddef>
#include <optional>
#include <vector>

namespace eltc::passes {

/// Inputs of a join, by a bit for each.
using InputSet = unsigned __int128;
inline constexpr size_t maxJoinInputs = 128;

constexpr InputSet only(size_t input) { return InputSet{1} << input; }
constexpr bool isSubset(InputSet part, InputSet whole) { return (part & ~whole) == 0; }

/// All that the choice of a join order depends on.
struct JoinGraph {
  struct Input {
    /// For a dependent input, the factor by which it changes the rows that it is joined to.
    double rows = 1;
    /// Set for the right side of an outer, semi or anti join. It can only be joined by itself, to these inputs or more.
    std::optional<InputSet> dependsOn;
    /// The inputs that it shares a key with.
    InputSet neighbours = 0;
    /// For each other input, the share of pairs that pass the conditions on both.
    std::vector<double> selectivity;
  };

  std::vector<Input> inputs;

  double rows(InputSet set) const;
};

/// Joins, each after those that make its sides. The last makes the whole.
struct JoinStep {
  InputSet left;
  InputSet right;
};
using JoinOrder = std::vector<JoinStep>;

/// The rows that all joins give together, which is what Hive must shuffle and store between them.
double costOf(const JoinGraph &graph, const JoinOrder &order);

/// The cheapest order without a cross product; a good one if there are too many to compare; none if there is none.
JoinOrder chooseOrder(const JoinGraph &graph);

} // namespace eltc::passes
