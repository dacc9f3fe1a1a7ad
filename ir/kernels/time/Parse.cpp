#include "ir/kernels/Calendar.h"
#include "ir/kernels/TimeZone.h"
#include "ir/kernels/time/Scanner.h"

#include <limits>

namespace eltc {
namespace {

constexpr size_t dateLength = 10;

/// As Java's String.trim, which also takes control characters.
std::string_view trim(std::string_view text) {
  while (!text.empty() && static_cast<unsigned char>(text.front()) <= ' ')
    text.remove_prefix(1);
  while (!text.empty() && static_cast<unsigned char>(text.back()) <= ' ')
    text.remove_suffix(1);
  return text;
}

/// What was read, before it is checked.
struct Fields {
  int64_t year = 1970;
  int month = 1;
  int day = 1;
  int hour = 0;
  int minute = 0;
  int second = 0;
  int nanos = 0;

  bool hasValidMonth() const { return month >= 1 && month <= 12 && std::abs(year) <= lastJavaYear; }
  int monthLength() const { return daysInMonth(static_cast<int>(year), month); }
  bool hasValidDate() const { return hasValidMonth() && day >= 1 && (day <= 28 || day <= monthLength()); }
  bool hasValidTime() const { return hour < 24 && minute < 60 && second < 60; }
  Date date() const { return checkedDate(year, month, day); }

  int64_t timeOfDay(std::string_view text, Nanoseconds finer) const {
    if (nanos % 1000 != 0 && finer == Nanoseconds::Refuse)
      refuseNanoseconds(text);
    return hour * microsPerHour + minute * microsPerMinute + second * microsPerSecond + nanos / 1000;
  }
};

/// `yyyy-mm-dd` at the front of nearly every date, read without a loop.
bool readUsualDate(Scanner &in, Fields &fields) {
  if (in.rest.size() < dateLength || in.rest[4] != '-' || in.rest[7] != '-')
    return false;
  bool allDigits = true;
  auto pair = [&](size_t index) {
    allDigits &= Scanner::isDigit(in.rest[index]) & Scanner::isDigit(in.rest[index + 1]);
    return (in.rest[index] - '0') * 10 + (in.rest[index + 1] - '0');
  };
  fields.year = pair(0) * 100 + pair(2);
  fields.month = pair(5);
  fields.day = pair(8);
  if (allDigits)
    in.rest.remove_prefix(dateLength);
  return allDigits;
}

bool readMonthAndDay(Scanner &in, size_t width, Fields &fields) {
  return in.take('-') && in.digits(width, 2, fields.month) && in.take('-') && in.digits(width, 2, fields.day);
}

/// `y-m-d`, without padding.
bool readLooseDate(Scanner &in, size_t yearDigits, Fields &fields) {
  if (readUsualDate(in, fields))
    return true;
  bool negative = in.take('-');
  if (!in.digits(1, yearDigits, fields.year) || (negative && fields.year == 0))
    return false;
  fields.year *= negative ? -1 : 1;
  return readMonthAndDay(in, 1, fields);
}

/// `yyyy-mm-dd`, where a longer year needs its sign.
bool readIsoDate(Scanner &in, Fields &fields) {
  int sign = in.sign();
  if (!in.digits(sign > 0 ? 5 : 4, sign == 0 ? 4 : 10, fields.year) || (sign < 0 && fields.year == 0))
    return false;
  fields.year *= sign < 0 ? -1 : 1;
  return readMonthAndDay(in, 2, fields);
}

/// ` h:m:s[.f]`. A cast passes over digits after the ninth.
bool readTime(Scanner &in, size_t width, bool inCast, Fields &fields) {
  if (!(in.take(' ') && in.digits(width, 2, fields.hour) && in.take(':') && in.digits(width, 2, fields.minute) &&
        in.take(':') && in.digits(width, 2, fields.second)))
    return false;
  if (!in.take('.'))
    return true;
  size_t before = in.rest.size();
  if (!in.fraction(1, 9, fields.nanos))
    return false;
  if (inCast && before - in.rest.size() == 9) {
    size_t zone = in.rest.find(' ');
    in.rest.remove_prefix(std::min(zone == std::string_view::npos ? in.rest.find('+') : zone, in.rest.size()));
  }
  return true;
}

/// `hh:mm[:ss[.f]]`, and nothing else.
bool readIsoTime(Scanner &in, bool inCast, Fields &fields) {
  if (!(in.digits(2, 2, fields.hour) && in.take(':') && in.digits(2, 2, fields.minute)))
    return false;
  if (in.take(':')) {
    if (!in.digits(2, 2, fields.second))
      return false;
    if (in.take('.')) {
      bool cut = inCast && in.digitsAhead() >= 9;
      in.fraction(0, 9, fields.nanos);
      if (cut)
        in.rest = {};
    }
  }
  return in.atEnd() && fields.hasValidTime();
}

std::optional<Timestamp> readDateAndTime(std::string_view text, bool inCast, Nanoseconds finer) {
  Fields fields;
  Scanner in{text};
  if (!(readLooseDate(in, 10, fields) && readTime(in, 1, inCast, fields) && in.atEnd() && fields.hasValidTime())) {
    fields = {};
    in = {text};
    if (!(readIsoDate(in, fields) && in.takeWord("T") && readIsoTime(in, inCast, fields)))
      return std::nullopt;
  }
  if (!fields.hasValidDate())
    return std::nullopt;
  return timestampOf(fields.date(), fields.timeOfDay(text, finer));
}

struct ZonedTime {
  Timestamp wallClock;
  std::optional<TimeZone> zone;
};

/// `yyyy-mm-dd[ hh:mm:ss[.f]][ ][zone]`, which forgives a day past the end of its month, and 24:00:00.
std::optional<ZonedTime> readZonedTime(std::string_view text, Nanoseconds finer) {
  Fields fields;
  Scanner in{text};
  if (!readIsoDate(in, fields) || !fields.hasValidMonth() || fields.day < 1 || fields.day > 31)
    return std::nullopt;
  fields.day = std::min(fields.day, fields.monthLength());
  Fields timed = fields;
  if (Scanner ahead = in; readTime(ahead, 2, true, timed)) {
    in = ahead;
    fields = timed;
  }
  in.take(' ');
  std::string name(in.rest);
  if (size_t sign = name.find_first_of("+-"); sign != std::string::npos && name.find(':', sign) == sign + 2)
    name.insert(sign + 1, "0");
  std::string_view rest = name;
  std::optional<TimeZone> zone = TimeZone::consume(rest);
  bool endOfDay = fields.hour == 24 && fields.minute == 0 && fields.second == 0 && fields.nanos == 0;
  if (!rest.empty() || !(fields.hasValidTime() || endOfDay))
    return std::nullopt;
  return ZonedTime{timestampOf(fields.date(), fields.timeOfDay(text, finer)), std::move(zone)};
}

/// Digits that fit Java's int, after any number of zeros.
bool readCount(Scanner &in, int64_t most, int64_t &count) {
  while (in.rest.starts_with('0') && in.digitsAhead() > 1)
    in.take('0');
  return in.digits(1, Scanner::mostDigits, count) && count <= most;
}

/// Hive's pattern for the sign of an interval takes a bar as well.
int readIntervalSign(Scanner &in) { return !in.take('|') && in.sign() < 0 ? -1 : 1; }

constexpr int64_t largestInt = std::numeric_limits<int32_t>::max();

} // namespace

std::optional<Date> parseLeadingDate(std::string_view text) {
  Fields fields;
  Scanner in{trim(text)};
  if (!readLooseDate(in, 4, fields) || in.atDigit() || !fields.hasValidDate())
    return std::nullopt;
  return fields.date();
}

std::optional<Timestamp> parseDateAndTime(std::string_view text, Nanoseconds finer) {
  return readDateAndTime(trim(text), false, finer);
}

std::optional<Timestamp> parseTimestamp(std::string_view text, Date today, Nanoseconds finer) {
  text = trim(text);
  if (text.size() != dateLength) {
    if (std::optional<Timestamp> usual = readDateAndTime(text, true, finer))
      return usual;
    // The zone is dropped, once it has moved a time that its clocks skip.
    if (std::optional<ZonedTime> zoned = readZonedTime(text, finer); zoned && zoned->zone)
      return zoned->zone->toWallClock(zoned->zone->toUtc(zoned->wallClock));
    Fields fields;
    if (Scanner in{text}; readIsoTime(in, true, fields))
      return timestampOf(today, fields.timeOfDay(text, finer));
  }
  std::optional<Date> date = parseLeadingDate(text);
  return date ? std::optional(timestampOf(*date)) : std::nullopt;
}

std::optional<Date> parseDate(std::string_view text, Date today) {
  if (text.size() == dateLength && Scanner::isDigit(text.front()) && Scanner::isDigit(text.back()))
    return parseLeadingDate(text);
  std::optional<Timestamp> timestamp = parseTimestamp(text, today, Nanoseconds::Drop);
  return timestamp ? std::optional(dateOf(*timestamp)) : std::nullopt;
}

std::optional<Timestamp> parseTimestampLocalTZ(std::string_view text, const TimeZone &zone) {
  std::optional<ZonedTime> zoned = readZonedTime(trim(text), Nanoseconds::Refuse);
  if (!zoned)
    return std::nullopt;
  return (zoned->zone ? *zoned->zone : zone).toUtc(zoned->wallClock);
}

std::optional<int32_t> parseYearMonthInterval(std::string_view text) {
  Scanner in{trim(text)};
  int sign = readIntervalSign(in);
  int64_t years = 0;
  int64_t months = 0;
  if (!(readCount(in, largestInt, years) && in.take('-') && readCount(in, 11, months) && in.atEnd()))
    return std::nullopt;
  return static_cast<int32_t>(sign * (years * 12 + months));
}

std::optional<int64_t> parseDayTimeInterval(std::string_view text) {
  Scanner in{trim(text)};
  int sign = readIntervalSign(in);
  int64_t days = 0;
  int64_t hours = 0;
  int64_t minutes = 0;
  int64_t seconds = 0;
  Fields fraction;
  if (!(readCount(in, largestInt, days) && in.take(' ') && readCount(in, 23, hours) && in.take(':') &&
        readCount(in, 59, minutes) && in.take(':') && readCount(in, largestInt, seconds)) ||
      (in.take('.') && !in.fraction(1, 9, fraction.nanos)) || in.digitsAhead() != in.rest.size())
    return std::nullopt;
  int64_t time = hours * microsPerHour + minutes * microsPerMinute + seconds * microsPerSecond;
  return sign * checkedMicros(days, microsPerDay, time + fraction.timeOfDay(text, Nanoseconds::Refuse));
}

} // namespace eltc
