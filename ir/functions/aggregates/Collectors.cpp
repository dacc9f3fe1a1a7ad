#include "ir/functions/aggregates/Aggregates.h"
#include "ir/functions/aggregates/Group.h"

#include <cmath>
#include <set>

namespace eltc {
namespace {

Kernel allValues(const CallSite &site) {
  return groupKernel(site, [](const Group &group) { return Value(group.values<Value>()); });
}

/// In Hive's set, no NaN equals another.
Kernel distinctValues(const CallSite &site) {
  return groupKernel(site, [isFloating = site.type(0).isFloating()](const Group &group) {
    std::set<Value> seen;
    Value::Items items;
    for (Value &value : group.values<Value>())
      if ((isFloating && std::isnan(value.real())) || seen.insert(value).second)
        items.push_back(std::move(value));
    return Value(std::move(items));
  });
}

} // namespace

void addCollectors(Registry &registry) {
  auto add = [&](std::string_view name, std::string_view doc, Kernel (*collect)(const CallSite &)) {
    registry.add(
        {.name = name, .kind = FunctionKind::Aggregate, .doc = doc, .overloads = {{"(T x) -> array<T>", collect}}});
  };
  add("collect_list", "The values that are not NULL, in no promised order.", allValues);
  add("collect_set", "The distinct values that are not NULL, in no promised order.", distinctValues);
}

} // namespace eltc
