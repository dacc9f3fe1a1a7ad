#include "ir/kernels/TimeZone.h"

#include "ir/kernels/Calendar.h"
#include "ir/kernels/OnDemand.h"
#include "ir/kernels/time/Digits.h"
#include "ir/kernels/time/Scanner.h"
#include "ir/support/Failure.h"

#include <unicode/ucal.h>

#include <array>
#include <limits>
#include <map>
#include <memory>
#include <mutex>

namespace eltc {

/// A region's changes of clock, copied from ICU so that a row costs one binary search.
struct TimeZone::Rules {
  struct Period {
    /// In microseconds: its start in UTC, and the first time on the wall clock that belongs to it.
    int64_t start;
    int64_t wallClockStart;
    int offset;
    bool isSummer;
  };

  /// From 2100 on, every zone's changes repeat with the calendar, so one cycle of 400 years stands for all.
  static constexpr int64_t cycleStart = dateOf(CivilDate{2100, 1, 1}).days * microsPerDay;
  static constexpr int64_t cycle = detail::daysPerCycle * microsPerDay;

  std::vector<Period> periods;

  explicit Rules(const std::string &name) {
    UErrorCode status = U_ZERO_ERROR;
    std::u16string id(name.begin(), name.end());
    std::shared_ptr<UCalendar> zone(ELTC_ICU_I18N(ucal_open)(id.c_str(), -1, "", UCAL_GREGORIAN, &status),
                                    ELTC_ICU_I18N(ucal_close));
    auto field = [&](UCalendarDateFields which) { return ELTC_ICU_I18N(ucal_get)(zone.get(), which, &status); };
    constexpr int64_t always = std::numeric_limits<int64_t>::min();
    UDate millis = -1e15;
    do {
      ELTC_ICU_I18N(ucal_setMillis)(zone.get(), millis, &status);
      int summer = field(UCAL_DST_OFFSET);
      int offset = (field(UCAL_ZONE_OFFSET) + summer) / 1000;
      int64_t start = periods.empty() ? always : static_cast<int64_t>(millis) * 1000;
      int64_t wallClockStart =
          periods.empty() ? always : start + std::max(offset, periods.back().offset) * microsPerSecond;
      periods.push_back({start, wallClockStart, offset, summer != 0});
    } while (periods.back().start < cycleStart + cycle &&
             ELTC_ICU_I18N(ucal_getTimeZoneTransitionDate)(zone.get(), UCAL_TZ_TRANSITION_NEXT, &millis, &status) != 0);
  }

  const Period &at(int64_t micros, int64_t Period::*start) const {
    if (micros >= cycleStart + cycle)
      micros = cycleStart + (micros - cycleStart) % cycle;
    return *std::prev(std::ranges::upper_bound(periods, micros, {}, start));
  }
};

namespace {

constexpr int largestOffset = 18 * 3600;
constexpr std::array<std::string_view, 3> offsetPrefixes = {"UTC", "GMT", "UT"};

/// ICU also has Java's old names of three letters, such as `PST`. These few are regions.
bool isLegacyName(std::string_view name) {
  return name.size() == 3 && std::string_view("CET EET GMT MET PRC ROK UCT UTC WET").find(name) == std::string::npos;
}

/// In order.
const std::vector<std::string> &regionNames() {
  static const std::vector<std::string> names = [] {
    std::vector<std::string> all;
    UErrorCode status = U_ZERO_ERROR;
    icu::LocalUEnumerationPointer ids(ELTC_ICU_I18N(ucal_openTimeZones)(&status));
    constexpr std::array<std::string_view, 6> notJavas = {
        "Canada/East-Saskatchewan", "Factory", "GMT+0", "GMT-0", "ROC", "US/Pacific-New"};
    while (const char *id = uenum_next(ids.getAlias(), nullptr, &status))
      if (std::ranges::find(notJavas, id) == notJavas.end())
        all.emplace_back(id);
    std::ranges::sort(all);
    return all;
  }();
  return names;
}

/// `+h`, `+hh`, `+hh:mm`, `+hhmm`, `+hh:mm:ss` or `+hhmmss`.
std::optional<int> readWholeOffset(std::string_view text) {
  for (bool colons : {true, false})
    if (Scanner in{text}; std::optional<int> seconds = in.offset(1, 3, colons))
      if (in.atEnd())
        return seconds;
  Scanner in{text};
  int sign = in.sign();
  int hours = 0;
  return sign != 0 && in.digits(1, 1, hours) && in.atEnd() ? std::optional(sign * hours * 3600) : std::nullopt;
}

/// `+h`, `+h:mm` or `+hmm`, where the hours may have any width.
std::optional<int> readLegacyOffset(std::string_view text) {
  Scanner in{text};
  int sign = in.sign();
  size_t length = in.digitsAhead();
  int hours = 0;
  int minutes = 0;
  if (sign == 0 || !in.digits(1, 8, hours) || (in.take(':') && (length > 2 || !in.digits(2, 2, minutes))) ||
      !in.atEnd())
    return std::nullopt;
  if (length > 2) {
    minutes = hours % 100;
    hours /= 100;
  }
  return hours < 24 && minutes < 60 ? std::optional(sign * (hours * 3600 + minutes * 60)) : std::nullopt;
}

} // namespace

TimeZone::TimeZone(std::string_view name) {
  std::optional<TimeZone> zone = find(name);
  if (!zone)
    throw Failure("there is no time zone `{}`", name)
        .help("name a region of the tz database, such as `Europe/Paris`, or an offset, such as `+02:00`");
  *this = std::move(*zone);
}

std::optional<TimeZone> TimeZone::ofOffset(std::string_view prefix, std::optional<int> seconds) {
  if (!seconds || std::abs(*seconds) > largestOffset)
    return std::nullopt;
  if (*seconds == 0)
    return TimeZone(prefix.empty() ? "Z" : std::string(prefix), 0);
  std::array<char, 9> text{};
  return TimeZone(std::string(prefix).append(text.data(), writeOffset(text.data(), *seconds, 2, 3, true)), *seconds);
}

std::optional<TimeZone> TimeZone::findRegion(std::string_view name) {
  if (!std::ranges::binary_search(regionNames(), name))
    return std::nullopt;
  static std::mutex mutex;
  static std::map<std::string, Rules> loaded;
  std::scoped_lock lock(mutex);
  std::string key(name);
  return TimeZone(key, 0, &loaded.try_emplace(key, key).first->second);
}

std::optional<TimeZone> TimeZone::find(std::string_view name) {
  if (name == "Z")
    return ofOffset("", 0);
  if (name.starts_with('+') || name.starts_with('-'))
    return ofOffset("", readWholeOffset(name));
  for (std::string_view prefix : offsetPrefixes)
    if (name.starts_with(prefix) && name != "GMT0")
      return ofOffset(prefix, name == prefix ? 0 : readWholeOffset(name.substr(prefix.size())));
  return isLegacyName(name) ? std::nullopt : findRegion(name);
}

std::optional<TimeZone> TimeZone::findLegacy(std::string_view name) {
  if (name == "UTC" || name == "GMT")
    return ofOffset(name, 0);
  // The tz database has since made these three the names of regions.
  for (auto [fixed, hours] : {std::pair("EST", -5), {"MST", -7}, {"HST", -10}})
    if (name == fixed)
      return ofOffset("", hours * 3600);
  if (std::optional<int> seconds = name.starts_with("GMT") ? readLegacyOffset(name.substr(3)) : std::nullopt) {
    if (std::abs(*seconds) > largestOffset)
      throw Failure("the time zone `{}` is more than 18 hours from Greenwich", name);
    return ofOffset("GMT", seconds);
  }
  return findRegion(name);
}

std::optional<TimeZone> TimeZone::consume(std::string_view &text, bool ignoreCase) {
  auto startsWith = [&](std::string_view word) {
    return ignoreCase ? Scanner{text}.takeWord(word) : text.starts_with(word);
  };
  auto takeOffset = [&](std::string_view prefix) {
    Scanner in{text.substr(prefix.size())};
    std::optional<int> seconds = in.offset(2, 3, true);
    std::optional<TimeZone> zone = ofOffset(prefix, prefix.empty() ? seconds : seconds.value_or(0));
    text = zone ? in.rest : text;
    return zone;
  };
  if (startsWith("+") || startsWith("-"))
    return takeOffset("");
  for (std::string_view prefix : offsetPrefixes)
    if (startsWith(prefix))
      return takeOffset(prefix);
  std::string_view longest = startsWith("Z") ? "Z" : "";
  if (text.size() > 1)
    for (const std::string &name : regionNames())
      if (name.size() > longest.size() && Scanner::upper(name[0]) == Scanner::upper(text[0]) && startsWith(name) &&
          !isLegacyName(name))
        longest = name;
  text.remove_prefix(longest.size());
  return longest.empty() ? std::nullopt : find(longest);
}

bool TimeZone::isSummerAt(Timestamp utc) const {
  return rules_ != nullptr && rules_->at(utc.micros, &Rules::Period::start).isSummer;
}

int TimeZone::regionOffsetAt(Timestamp utc) const { return rules_->at(utc.micros, &Rules::Period::start).offset; }

int TimeZone::regionOffsetOf(Timestamp wallClock) const {
  return rules_->at(wallClock.micros, &Rules::Period::wallClockStart).offset;
}

} // namespace eltc
