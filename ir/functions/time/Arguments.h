#pragma once

#include "ir/functions/BareNulls.h"
#include "ir/kernels/Calendar.h"
#include "ir/kernels/TimeZone.h"

namespace eltc {

/// How a function takes an argument that may be text, a date or either kind of timestamp. These are no casts in the
/// IR, as the functions differ from casts, and from each other, in the text that they understand.
enum class Reading : uint8_t {
  AsItIs,
  /// As a Date. Text is read as a cast reads it.
  Date,
  /// As a Date. Text must start with `y-m-d`.
  LeadingDate,
  /// As a Timestamp on the wall clock. Text is read as a cast reads it, to the microsecond.
  Timestamp,
  /// The same, for a function whose result keeps every digit. Integers are milliseconds, and other numbers seconds.
  ExactTimestamp,
};

/// A kernel that converts its first arguments, and hands them to `compute`.
KernelFactory reading(std::vector<Reading> readings, KernelFactory compute);

/// Throws a Failure if a Timestamp cannot hold them.
int64_t microsIn(Decimal seconds);

inline Kernel constantKernel(Value value) {
  return [value = std::move(value)](Vectors /*arguments*/, Vector &result, size_t rows) { result.fill(value, rows); };
}

inline TimeZone zoneOf(const CallSite &site) { return TimeZone(site.session.timeZone); }
inline Timestamp wallClockNow(const CallSite &site) { return zoneOf(site).toWallClock(site.session.now); }

/// What was last made of a text, such as a pattern or a zone's name, that seldom changes from row to row.
template <typename T> class Prepared {
public:
  using Prepare = T (*)(std::string_view);

  /// Starts with the argument's value, if that is constant.
  Prepared(const CallSite &site, size_t index, Prepare prepare) : prepare_(prepare) {
    if (const Value *constant = site.known(index)) {
      (*this)(constant->string());
      isConstant_ = true;
    }
  }

  const T &operator()(std::string_view text) {
    if (!value_ || (!isConstant_ && text != text_)) {
      value_ = prepare_(text);
      text_ = text;
    }
    return *value_;
  }

private:
  Prepare prepare_;
  bool isConstant_ = false;
  std::string text_;
  std::optional<T> value_;
};

} // namespace eltc
