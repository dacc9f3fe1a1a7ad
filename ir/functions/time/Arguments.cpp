#include "ir/functions/time/Arguments.h"

#include "ir/support/Failure.h"

#include <algorithm>

namespace eltc {
namespace {

bool wantsDate(Reading reading) { return reading == Reading::Date || reading == Reading::LeadingDate; }

Kernel fromText(Reading reading, Date today) {
  if (reading == Reading::LeadingDate)
    return rowKernel([](std::string_view text) { return parseLeadingDate(text); });
  if (reading == Reading::Date)
    return rowKernel([today](std::string_view text) { return parseDate(text, today); });
  Nanoseconds finer = reading == Reading::ExactTimestamp ? Nanoseconds::Refuse : Nanoseconds::Drop;
  return rowKernel([today, finer](std::string_view text) { return parseTimestamp(text, today, finer); });
}

/// Empty if there is nothing to convert.
Kernel converter(const CallSite &site, Type type, Reading reading) {
  if (reading == Reading::AsItIs || type.is(wantsDate(reading) ? TypeKind::Date : TypeKind::Timestamp))
    return {};
  if (type.isText())
    return fromText(reading, dateOf(wallClockNow(site)));
  if (type.is(TypeKind::Date))
    return rowKernel([](Date date) { return timestampOf(date); });
  if (type.is(TypeKind::Timestamp))
    return rowKernel([](Timestamp timestamp) { return dateOf(timestamp); });
  if (wantsDate(reading))
    return rowKernel([zone = zoneOf(site)](Timestamp utc) { return dateOf(zone.toWallClock(utc)); });
  return rowKernel([zone = zoneOf(site)](Timestamp utc) { return zone.toWallClock(utc); });
}

/// Hands `next` its arguments with one of them converted.
Kernel converting(size_t index, Type type, Kernel convert, Kernel next) {
  return [index, type, convert = std::move(convert), next = std::move(next)](Vectors given, Vector &result, size_t rows) {
    OwnedVector converted(type, rows);
    convert(given.subspan(index, 1), converted, rows);
    std::vector<const Vector *> arguments(given.begin(), given.end());
    arguments[index] = &converted;
    next(arguments, result, rows);
  };
}

} // namespace

KernelFactory reading(std::vector<Reading> readings, KernelFactory compute) {
  return [readings = std::move(readings), compute = std::move(compute)](const CallSite &site) {
    Kernel kernel = compute(site);
    for (size_t index = 0; index < std::min(readings.size(), site.arguments.size()); ++index)
      if (Kernel convert = converter(site, site.type(index), readings[index]))
        kernel = converting(index, wantsDate(readings[index]) ? TypeKind::Date : TypeKind::Timestamp,
                            std::move(convert), std::move(kernel));
    return kernel;
  };
}

void refuseBareNull(std::span<const Argument> arguments, CallTypes &types) {
  for (size_t index = 0; index < arguments.size(); ++index)
    if (arguments[index].type.is(TypeKind::Void))
      throw Failure("Hive takes no bare NULL here").help("give it a type: `cast(null as {})`", types.parameters[index]);
}

} // namespace eltc
