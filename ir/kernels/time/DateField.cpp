#include "ir/kernels/time/DateField.h"

#include <array>
#include <span>

namespace eltc {
namespace {

using Name = std::string_view;

constexpr auto months = std::to_array<Name>({"January", "February", "March", "April", "May", "June", "July", "August",
                                             "September", "October", "November", "December"});
constexpr auto weekdays =
    std::to_array<Name>({"Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"});
constexpr auto quarters = std::to_array<Name>({"1st quarter", "2nd quarter", "3rd quarter", "4th quarter"});
constexpr auto shortQuarters = std::to_array<Name>({"Q1", "Q2", "Q3", "Q4"});
constexpr auto eras = std::to_array<Name>({"Before Christ", "Anno Domini"});
constexpr auto shortEras = std::to_array<Name>({"BC", "AD"});
constexpr auto halfDays = std::to_array<Name>({"AM", "PM"});

Name pick(std::span<const Name> names, int64_t index) {
  return index >= 0 && index < std::ssize(names) ? names[index] : Name();
}

} // namespace

std::string_view fieldName(DateField field, int64_t value, NameStyle style) {
  bool isShort = style == NameStyle::Short;
  Name name = pick(halfDays, value);
  if (field == DateField::Era)
    name = pick(isShort ? shortEras : eras, value);
  else if (field == DateField::Quarter)
    name = pick(isShort ? shortQuarters : quarters, value - 1);
  else if (field == DateField::Month)
    name = pick(months, value - 1);
  else if (field == DateField::IsoWeekday)
    name = pick(weekdays, value - 1);
  return style == NameStyle::Full ? name : name.substr(0, isShort ? 3 : 1);
}

} // namespace eltc
