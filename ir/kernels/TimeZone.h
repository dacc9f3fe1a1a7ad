#pragma once

#include "ir/types/Value.h"

#include <optional>

namespace eltc {

/// One of Java's time zones: a region of the tz database, or a fixed offset. A region's rules are read at its first
/// use and kept for the life of the process.
class TimeZone {
public:
  /// UTC.
  TimeZone() = default;
  /// Throws a Failure for a name that `find` does not know.
  explicit TimeZone(std::string_view name);

  /// The names of java.time.ZoneId: `Europe/Paris`, `UTC`, `Z`, `+02:00`, `GMT-5`.
  static std::optional<TimeZone> find(std::string_view name);
  /// The names of java.util.TimeZone, which `from_utc_timestamp` takes: regions, `PST` and its kin, and `GMT+h:mm`.
  static std::optional<TimeZone> findLegacy(std::string_view name);
  /// The zone whose name starts `text`, which is left at what follows. Offsets are written `+hh:mm[:ss]`.
  static std::optional<TimeZone> consume(std::string_view &text, bool ignoreCase = false);

  const std::string &name() const { return name_; }

  /// Seconds east of Greenwich.
  int offsetAt(Timestamp utc) const { return rules_ == nullptr ? offset_ : regionOffsetAt(utc); }
  bool isSummerAt(Timestamp utc) const;
  Timestamp toWallClock(Timestamp utc) const { return {utc.micros + offsetAt(utc) * int64_t{1'000'000}}; }
  /// A time that the clock skips or repeats is read with the offset from before the change.
  Timestamp toUtc(Timestamp wallClock) const {
    return {wallClock.micros - (rules_ == nullptr ? offset_ : regionOffsetOf(wallClock)) * int64_t{1'000'000}};
  }

private:
  struct Rules;

  TimeZone(std::string name, int offset, const Rules *rules = nullptr)
      : name_(std::move(name)), offset_(offset), rules_(rules) {}
  static std::optional<TimeZone> findRegion(std::string_view name);
  static std::optional<TimeZone> ofOffset(std::string_view prefix, std::optional<int> seconds);
  int regionOffsetAt(Timestamp utc) const;
  int regionOffsetOf(Timestamp wallClock) const;

  std::string name_ = "UTC";
  int offset_ = 0;
  const Rules *rules_ = nullptr;
};

} // namespace eltc
