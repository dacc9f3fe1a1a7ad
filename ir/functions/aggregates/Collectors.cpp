#include "ir/functions/aggregates/Aggregates.h"
#include "ir/functions/aggregates/Group.h"

#include <set>

namespace eltc {
namespace {

Value allValues(const Group &group) { return group.values<Value>(); }

Value distinctValues(const Group &group) {
  std::set<Value> seen;
  Value::Items items;
  for (Value &value : group.values<Value>())
    if (seen.insert(value).second)
      items.push_back(std::move(value));
  return items;
}

} // namespace

void addCollectors(Registry &registry) {
  auto add = [&](std::string_view name, std::string_view doc, Value (*collect)(const Group &)) {
    registry.add(
        {.name = name,
         .kind = FunctionKind::Aggregate,
         .doc = doc,
         .overloads = {{"(T x) -> array<T>", [=](const CallSite &site) { return groupKernel(site, collect); }}}});
  };
  add("collect_list", "The values that are not NULL, in no promised order.", allValues);
  add("collect_set", "The distinct values that are not NULL, in no promised order.", distinctValues);
}

} // namespace eltc
