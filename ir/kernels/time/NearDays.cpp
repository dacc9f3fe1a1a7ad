#include "ir/kernels/time/NearDays.h"

namespace eltc {

constinit const decltype(detail::nearDays) detail::nearDays = [] {
  std::remove_const_t<decltype(nearDays)> days{};
  for (int32_t day = 0; day < std::ssize(days); ++day) {
    CivilDate date = civil({day});
    days[day] = static_cast<uint16_t>((date.year - 1970) << 9 | date.month << 5 | date.day);
  }
  return days;
}();

} // namespace eltc
