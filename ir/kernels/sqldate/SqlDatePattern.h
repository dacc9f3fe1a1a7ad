#pragma once

#include "ir/kernels/Calendar.h"

#include <memory>

namespace eltc {

struct SqlDateToken;

/// A pattern of SQL:2016, such as `YYYY-MM-DD HH24:MI`, as Hive's `cast(... format ...)` takes it.
class SqlDatePattern {
public:
  /// Each throws a Failure that says what is wrong with the pattern. `today` supplies the digits that a year lacks.
  static SqlDatePattern forWriting(std::string_view pattern);
  static SqlDatePattern forReading(std::string_view pattern, Date today);

  /// Replaces `text`.
  void format(Timestamp time, std::string &text) const;
  /// A zone's offset is read and dropped. Throws a Failure where Hive fails: on some texts that end early.
  std::optional<Timestamp> parse(std::string_view text, Nanoseconds finer) const;

private:
  explicit SqlDatePattern(std::string_view pattern);

  std::shared_ptr<const std::vector<SqlDateToken>> tokens_;
  /// Set by `FX`: every separator and width must be the pattern's.
  bool isExact_ = false;
  Date today_;
};

} // namespace eltc
