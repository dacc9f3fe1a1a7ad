#include "passes/optimize/JoinOrder.h"

#include <algorithm>
#include <bit>
#include <cstdint>

namespace eltc::passes {
namespace {

/// The table of best plans has an entry for every subset.
constexpr size_t maxExhaustiveInputs = 16;
/// Enough for a star of 16 tables, and a clique of 13.
constexpr size_t maxComparedPairs = 1'000'000;

size_t lowestInput(InputSet set) {
  auto low = static_cast<uint64_t>(set);
  return low != 0 ? std::countr_zero(low) : 64 + std::countr_zero(static_cast<uint64_t>(set >> 64));
}

template <typename Visit> void forEachInput(InputSet set, Visit visit) {
  for (; set != 0; set &= set - 1)
    visit(lowestInput(set));
}

InputSet neighboursOf(const JoinGraph &graph, InputSet set) {
  InputSet neighbours = 0;
  forEachInput(set, [&](size_t input) { neighbours |= graph.inputs[input].neighbours; });
  return neighbours & ~set;
}

double selectivityBetween(const JoinGraph &graph, InputSet one, InputSet other) {
  double share = 1;
  forEachInput(one, [&](size_t first) {
    forEachInput(other, [&](size_t second) { share *= graph.inputs[first].selectivity[second]; });
  });
  return share;
}

/// The join of two parts that are neighbours, with a dependent input on the right, unless that is not allowed yet.
std::optional<JoinStep> stepFor(const JoinGraph &graph, InputSet one, InputSet other) {
  auto dependency = [&](InputSet set) {
    return (set & (set - 1)) == 0 ? graph.inputs[lowestInput(set)].dependsOn : std::nullopt;
  };
  if (dependency(one))
    std::swap(one, other);
  if (dependency(one) || !isSubset(dependency(other).value_or(0), one))
    return std::nullopt;
  return JoinStep{one, other};
}

/// Moerkotte and Neumann's DPccp, which meets each pair of connected, neighbouring sets once, and parts before wholes.
class ExhaustiveSearch {
public:
  explicit ExhaustiveSearch(const JoinGraph &graph) : graph_(graph), best_(size_t{1} << graph.inputs.size()) {}

  JoinOrder search() {
    for (size_t input = graph_.inputs.size(); input-- > 0;) {
      best_[size_t{1} << input] = {.cost = 0, .rows = graph_.inputs[input].rows, .exists = true};
      pairWithComplements(only(input));
      grow(only(input), only(input + 1) - 1, [&](InputSet set) { pairWithComplements(set); });
    }
    JoinOrder order;
    if (pairs_ <= maxComparedPairs && best_.back().exists)
      append(best_.size() - 1, order);
    return order;
  }

private:
  struct Best {
    double cost;
    double rows;
    uint32_t left;
    bool exists = false;
  };

  Best &best(InputSet set) { return best_[static_cast<size_t>(set)]; }

  /// Visits the connected supersets of a set that hold nothing excluded.
  template <typename Visit> void grow(InputSet set, InputSet excluded, Visit visit) {
    InputSet fringe = neighboursOf(graph_, set) & ~excluded;
    auto forEachSubset = [&](auto action) {
      for (InputSet part = fringe & -fringe; part != 0 && pairs_ <= maxComparedPairs; part = (part - fringe) & fringe)
        action(set | part);
    };
    forEachSubset(visit);
    forEachSubset([&](InputSet larger) { grow(larger, excluded | fringe, visit); });
  }

  void pairWithComplements(InputSet set) {
    InputSet excluded = set | (only(lowestInput(set)) - 1);
    InputSet fringe = neighboursOf(graph_, set) & ~excluded;
    forEachInput(fringe, [&](size_t start) {
      compare(set, only(start));
      grow(only(start), excluded | (fringe & (only(start + 1) - 1)), [&](InputSet other) { compare(set, other); });
    });
  }

  void compare(InputSet one, InputSet other) {
    ++pairs_;
    std::optional<JoinStep> step = best(one).exists && best(other).exists ? stepFor(graph_, one, other) : std::nullopt;
    if (!step)
      return;
    Best &whole = best(one | other);
    if (!whole.exists)
      whole.rows = best(one).rows * best(other).rows * selectivityBetween(graph_, one, other);
    double cost = best(one).cost + best(other).cost + whole.rows;
    if (!whole.exists || cost < whole.cost)
      whole = {cost, whole.rows, static_cast<uint32_t>(step->left), true};
  }

  void append(InputSet set, JoinOrder &order) {
    if ((set & (set - 1)) == 0)
      return;
    JoinStep step{best(set).left, set & ~InputSet{best(set).left}};
    append(step.left, order);
    append(step.right, order);
    order.push_back(step);
  }

  const JoinGraph &graph_;
  std::vector<Best> best_;
  size_t pairs_ = 0;
};

/// Joins, again and again, the two parts whose result is smallest.
JoinOrder searchGreedily(const JoinGraph &graph) {
  struct Part {
    InputSet set;
    InputSet neighbours;
    double rows;
  };
  std::vector<Part> parts;
  for (const JoinGraph::Input &input : graph.inputs)
    parts.push_back({only(parts.size()), input.neighbours, input.rows});

  JoinOrder order;
  while (parts.size() > 1) {
    std::optional<JoinStep> chosen;
    Part joined{};
    for (auto one = parts.begin(); one != parts.end(); ++one) {
      for (auto other = one + 1; other != parts.end(); ++other) {
        auto step = (one->neighbours & other->set) != 0 ? stepFor(graph, one->set, other->set) : std::nullopt;
        double rows = step ? one->rows * other->rows * selectivityBetween(graph, one->set, other->set) : 0;
        if (step && (!chosen || rows < joined.rows)) {
          chosen = step;
          joined = {one->set | other->set, one->neighbours | other->neighbours, rows};
        }
      }
    }
    if (!chosen)
      return {};
    order.push_back(*chosen);
    std::erase_if(parts, [&](const Part &part) { return isSubset(part.set, joined.set); });
    parts.push_back(joined);
  }
  return order;
}

} // namespace

double JoinGraph::rows(InputSet set) const {
  double count = 1;
  InputSet before = 0;
  forEachInput(set, [&](size_t input) {
    count *= inputs[input].rows * selectivityBetween(*this, before, only(input));
    before |= only(input);
  });
  return count;
}

double costOf(const JoinGraph &graph, const JoinOrder &order) {
  double cost = 0;
  for (const JoinStep &step : order)
    cost += graph.rows(step.left | step.right);
  return cost;
}

JoinOrder chooseOrder(const JoinGraph &graph) {
  JoinOrder order = graph.inputs.size() <= maxExhaustiveInputs ? ExhaustiveSearch(graph).search() : JoinOrder();
  return order.empty() ? searchGreedily(graph) : order;
}

} // namespace eltc::passes
