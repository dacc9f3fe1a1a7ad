#pragma once

#include "ir/kernels/Calendar.h"

#include <array>

namespace eltc {

namespace detail {
/// The days from 1970 to 2097: seven bits for the years since 1970, four for the month, and five for the day.
extern const std::array<uint16_t, 46'751> nearDays;
} // namespace detail

/// As `civil`, by a table for the years that most data is about.
inline CivilDate lookUpCivil(Date date) {
  if (static_cast<uint32_t>(date.days) >= detail::nearDays.size())
    return civil(date);
  int packed = detail::nearDays[date.days];
  return {1970 + (packed >> 9), packed >> 5 & 15, packed & 31};
}

} // namespace eltc
