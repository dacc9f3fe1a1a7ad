#include "ir/functions/time/Arguments.h"

#include "ir/kernels/Decimal.h"
#include "ir/support/Failure.h"

#include <llvm/ADT/SmallVector.h>

#include <algorithm>
#include <array>
#include <cmath>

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

Kernel fromNumber(Type type) {
  return rowKernel([type](const Value &number) -> std::optional<Timestamp> {
    if (type.is(TypeKind::Boolean) || type.isInteger())
      return Timestamp{checkedMicros(type.isInteger() ? number.integer() : int64_t{number.boolean()}, 1000)};
    if (type.isFloating() && !std::isfinite(number.real()))
      return std::nullopt;
    std::optional<Decimal> seconds = type.isFloating() ? decimalFrom(number.real()) : number.decimal();
    if (!seconds)
      refuseDistantTime();
    return Timestamp{microsIn(*seconds)};
  });
}

/// Empty if there is nothing to convert.
Kernel converter(const CallSite &site, Type type, Reading reading) {
  if (reading == Reading::AsItIs || type.is(wantsDate(reading) ? TypeKind::Date : TypeKind::Timestamp))
    return {};
  if (type.isText())
    return fromText(reading, dateOf(wallClockNow(site)));
  if (!type.isTemporal())
    return fromNumber(type);
  if (type.is(TypeKind::Date))
    return rowKernel([](Date date) { return timestampOf(date); });
  if (type.is(TypeKind::Timestamp))
    return rowKernel([](Timestamp timestamp) { return dateOf(timestamp); });
  if (wantsDate(reading))
    return rowKernel([zone = zoneOf(site)](Timestamp utc) { return dateOf(zone.toWallClock(utc)); });
  return rowKernel([zone = zoneOf(site)](Timestamp utc) { return zone.toWallClock(utc); });
}

void callWith(const Kernel &kernel, Vectors given, size_t index, const Vector &replacement, Vector &result,
              size_t rows) {
  llvm::SmallVector<const Vector *, 4> arguments(given.begin(), given.end());
  arguments[index] = &replacement;
  kernel({arguments.data(), arguments.size()}, result, rows);
}

/// Hands `next` its arguments with one of them converted.
Kernel converting(size_t index, Type type, Kernel convert, Kernel next) {
  return
      [index, type, convert = std::move(convert), next = std::move(next)](Vectors given, Vector &result, size_t rows) {
        OwnedVector converted(type, rows);
        convert(given.subspan(index, 1), converted, rows);
        callWith(next, given, index, converted, result, rows);
      };
}

/// The same for a constant, which is converted once.
Kernel convertingOnce(size_t index, Type type, const Argument &constant, const Kernel &convert, Kernel next) {
  const OwnedVector given(constant.type, 1, *constant.constant);
  OwnedVector one(type, 1);
  convert(std::array<const Vector *, 1>{&given}, one, 1);
  auto converted = std::make_shared<const OwnedVector>(type, batchSize, one.get<Value>(0));
  return [index, converted, next = std::move(next)](Vectors arguments, Vector &result, size_t rows) {
    callWith(next, arguments, index, *converted, result, rows);
  };
}

} // namespace

KernelFactory reading(std::vector<Reading> readings, KernelFactory compute) {
  return [readings = std::move(readings), compute = std::move(compute)](const CallSite &site) {
    Kernel kernel = compute(site);
    for (size_t index = 0; index < std::min(readings.size(), site.arguments.size()); ++index) {
      Kernel convert = converter(site, site.type(index), readings[index]);
      if (!convert)
        continue;
      Type type = wantsDate(readings[index]) ? TypeKind::Date : TypeKind::Timestamp;
      kernel = site.known(index) != nullptr
                   ? convertingOnce(index, type, site.arguments[index], convert, std::move(kernel))
                   : converting(index, type, std::move(convert), std::move(kernel));
    }
    return kernel;
  };
}

int64_t microsIn(Decimal seconds) {
  constexpr int nanoDigits = 9;
  constexpr int mostDigits = 22;
  std::optional<Decimal> nanos =
      fitDecimal(roundDecimal(seconds, nanoDigits, Rounding::Down), Type::decimal(mostDigits, nanoDigits));
  if (!nanos)
    refuseDistantTime();
  if (nanos->unscaled % 1000 != 0)
    refuseNanoseconds(formatDecimal(seconds));
  return checkedMicros(static_cast<int64_t>(nanos->unscaled / powersOfTen[nanoDigits]), microsPerSecond,
                       static_cast<int64_t>(nanos->unscaled % powersOfTen[nanoDigits] / 1000));
}

} // namespace eltc
