#include "ir/kernels/Calendar.h"
#include "ir/kernels/TimeZone.h"
#include "ir/kernels/time/Digits.h"
#include "ir/kernels/time/NearDays.h"

namespace eltc {
namespace {

char *writeDate(char *out, Date date) {
  auto [year, month, day] = lookUpCivil(date);
  if (year < 0 || year > 9999)
    *out++ = year < 0 ? '-' : '+';
  out = writeDigits(out, std::abs(year), 4);
  *out++ = '-';
  out = writePair(out, month);
  *out++ = '-';
  return writePair(out, day);
}

/// A blank, and `hh:mm:ss`.
char *writeTime(char *out, int64_t timeOfDay) {
  auto seconds = static_cast<uint32_t>(timeOfDay / microsPerSecond);
  *out++ = ' ';
  out = writePair(out, seconds / 3600);
  *out++ = ':';
  out = writePair(out, seconds / 60 % 60);
  *out++ = ':';
  return writePair(out, seconds % 60);
}

template <typename Write> ShortText shortText(Write write) {
  ShortText text;
  text.length = static_cast<uint8_t>(write(text.bytes) - text.bytes);
  return text;
}

} // namespace

ShortText printDate(Date date) {
  return shortText([&](char *out) { return writeDate(out, date); });
}

ShortText printTimestamp(Timestamp timestamp) {
  return shortText([&](char *out) {
    int64_t time = microsOfDay(timestamp);
    out = writeTime(writeDate(out, dateOf(timestamp)), time);
    if (auto fraction = static_cast<uint32_t>(time % microsPerSecond); fraction != 0) {
      *out++ = '.';
      out = writePair(writeDigits(out, fraction / 100, 4), fraction % 100);
      while (out[-1] == '0')
        --out;
    }
    return out;
  });
}

std::string printTimestampLocalTZ(Timestamp utc, const TimeZone &zone) {
  return printTimestamp(zone.toWallClock(utc)).str() + (utc.micros % microsPerSecond == 0 ? ".0 " : " ") + zone.name();
}

ShortText printYearMonthInterval(int32_t months) {
  return shortText([&](char *out) {
    if (months < 0)
      *out++ = '-';
    out = writeDigits(out, std::abs(months / 12), 1);
    *out++ = '-';
    return writeDigits(out, std::abs(months % 12), 1);
  });
}

ShortText printDayTimeInterval(int64_t micros) {
  return shortText([&](char *out) {
    if (micros < 0)
      *out++ = '-';
    out = writeTime(writeDigits(out, std::abs(micros / microsPerDay), 1), std::abs(micros % microsPerDay));
    *out++ = '.';
    return writeDigits(out, std::abs(micros % microsPerSecond) * 1000, 9);
  });
}

} // namespace eltc
