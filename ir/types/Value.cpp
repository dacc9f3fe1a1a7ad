#include "ir/types/Value.h"

#include "ir/support/Match.h"

#include <algorithm>
#include <cmath>

namespace eltc {

std::strong_ordering Value::operator<=>(const Value &other) const {
  if (held_.index() != other.held_.index())
    return held_.index() <=> other.held_.index();
  return match(
      held_,
      [&](double mine) {
        double theirs = other.real();
        return std::isnan(mine) || std::isnan(theirs) ? std::isnan(mine) <=> std::isnan(theirs)
                                                      : std::strong_order(mine, theirs);
      },
      [&](const Decimal &mine) { return mine.unscaled <=> other.decimal().unscaled; },
      [&](const Items &mine) {
        const Items &theirs = other.items();
        return std::lexicographical_compare_three_way(mine.begin(), mine.end(), theirs.begin(), theirs.end());
      },
      [&]<typename T>(const T &mine) -> std::strong_ordering { return mine <=> std::get<T>(other.held_); });
}

} // namespace eltc
