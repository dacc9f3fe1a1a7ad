#include "frontend/bind/Expressions.h"

#include "ir/support/Match.h"

namespace eltc::bind {

void Prelude::addWindow(ir::WindowCall call) {
  // Windows cannot nest, so neighbours never read each other.
  if (steps_.empty() || !std::holds_alternative<ir::Window>(steps_.back()))
    steps_.emplace_back(ir::Window{});
  std::get<ir::Window>(steps_.back()).calls.push_back(std::move(call));
}

std::vector<ir::Item> Prelude::values() const {
  std::vector<ir::Item> items;
  for (const auto &step : steps_)
    if (const auto *item = std::get_if<ir::Item>(&step))
      items.push_back(*item);
  return items;
}

const ir::Rel *Prelude::applyTo(const ir::Rel *input, ir::Builder &builder) {
  for (auto &step : std::exchange(steps_, {}))
    input = match(
        step, [&](const ir::Item &item) { return builder.extend(input, {item}); },
        [&](const ir::Window &window) { return builder.rel(window, {input}, window.calls[0].call->span); });
  return input;
}

} // namespace eltc::bind
