#include "passes/optimize/Remarks.h"

#include "ir/nodes/Walk.h"

#include <fmt/ranges.h>

namespace eltc::passes {

using namespace ir;

std::string Remarks::shown(const Rel *rel) {
  std::vector<std::string> names;
  walk(rel, [&](const Rel *node) {
    if (const auto *scan = node->as<Scan>())
      names.push_back(scan->table->name.str());
    else if (node->inputs.empty())
      names.emplace_back(node->as<Ref>() != nullptr ? "shared rows" : "values");
  });
  return names.size() == 1 ? names[0] : fmt::format("({})", fmt::join(names, ", "));
}

std::string Remarks::shown(JoinKind kind) {
  static constexpr std::array names{"inner", "left", "right", "full", "semi", "anti"};
  return names[static_cast<size_t>(kind)];
}

} // namespace eltc::passes
