#pragma once

#include "ir/kernels/TimeZone.h"

#include <memory>

namespace eltc {

struct DatePatternPart;

/// A pattern of Java 8's DateTimeFormatter, such as `yyyy-MM-dd HH:mm`, in American English as Hive 4 uses it.
class DatePattern {
public:
  /// Throws a Failure that says what is wrong with the pattern.
  explicit DatePattern(std::string_view pattern);

  /// Throws a Failure if a value does not fit its field.
  std::string format(Timestamp wallClock, const TimeZone &zone) const;
  /// Replaces `text`. False if a value does not fit its field, as day 100 does not fit `DD`.
  bool formatInstant(Timestamp utc, const TimeZone &zone, std::string &text) const;

  /// The time on the clocks of `zone` that the text stands for, to the second. It needs a whole date.
  std::optional<Timestamp> parse(std::string_view text, const TimeZone &zone) const;

private:
  std::shared_ptr<const std::vector<DatePatternPart>> parts_;
};

} // namespace eltc
