#include "ir/kernels/DatePattern.h"
#include "ir/kernels/time/DatePatternPart.h"
#include "ir/kernels/time/Digits.h"
#include "ir/kernels/time/ZoneNames.h"
#include "ir/support/Failure.h"

namespace eltc {
namespace {

using Part = DatePatternPart;

constexpr int64_t secondsPerCycle = detail::daysPerCycle * secondsPerDay;

char *writeText(char *out, std::string_view text) {
  for (char character : text)
    *out++ = character;
  return out;
}

/// Null if it does not fit.
char *writeNumber(char *out, const Part &part, int64_t value) {
  char *start = out;
  if (value < 0)
    *out++ = '-';
  char *end = writeDigits(out, std::abs(value), part.least);
  if (end - out == part.least)
    return end;
  if (end - out > part.most)
    return nullptr;
  return part.sign == Part::Sign::IfLong && value > 0 ? writeDigits(writeText(start, "+"), value, 1) : end;
}

char *writeFraction(char *out, int nanos, int width) {
  writeDigits(out, nanos, 9);
  return out + width;
}

char *writeGmtOffset(char *out, int offset, bool full) {
  out = writeText(out, "GMT");
  if (offset == 0)
    return out;
  char *end = writeOffset(out, offset, full || offset % 3600 != 0 ? 2 : 1, 3, true);
  return full || out[1] != '0' ? end : std::copy(out + 2, end, out + 1);
}

/// Null if it does not fit.
char *pad(char *start, char *end, int width) {
  if (end - start > width)
    return nullptr;
  std::fill(start, std::copy_backward(start, end, start + width), ' ');
  return start + width;
}

} // namespace

std::optional<std::string_view> DatePattern::formatInstant(int64_t seconds, int micros, const TimeZone &zone,
                                                           std::string &buffer) const {
  // A distant time is moved by whole cycles of the calendar, to where the zone's rules are still the same.
  int64_t cycles = seconds / secondsPerCycle;
  cycles -= std::clamp<int64_t>(cycles, -2, 2);
  seconds -= cycles * secondsPerCycle;
  Timestamp utc{seconds * microsPerSecond};
  int offset = zone.offsetAt(utc);
  Moment moment({static_cast<int32_t>(floorDiv(seconds + offset, secondsPerDay))},
                static_cast<int>(floorMod(seconds + offset, secondsPerDay)), micros * 1000);
  moment.extraYears = 400 * cycles;
  if (std::abs(moment.civilDate.year + moment.extraYears) > lastJavaYear)
    return std::nullopt;

  if (buffer.size() < longestText_)
    buffer.resize(longestText_);
  char *out = buffer.data();
  for (const Part &part : *parts_) {
    char *start = out;
    switch (part.kind) {
    case Part::Kind::Literal:
      out = writeText(out, part.text);
      continue;
    case Part::Kind::Number:
      out = writeNumber(out, part, moment.get(part.field));
      break;
    case Part::Kind::TwoDigitYear:
      out = writePair(out, std::abs(moment.get(part.field)) % 100);
      break;
    case Part::Kind::Fraction:
      out = writeFraction(out, moment.nano, part.least);
      break;
    case Part::Kind::Name:
      out = writeText(out, fieldName(part.field, moment.get(part.field), part.style));
      break;
    case Part::Kind::Offset:
      out = std::abs(offset) < (part.most == 3 ? 1 : 60) ? writeText(out, part.text)
                                                         : writeOffset(out, offset, part.least, part.most, part.colons);
      break;
    case Part::Kind::GmtOffset:
      out = writeGmtOffset(out, offset, part.style == NameStyle::Full);
      break;
    case Part::Kind::ZoneId:
      out = writeText(out, zone.name());
      break;
    case Part::Kind::ZoneName:
      out = writeText(out, zoneDisplayName(zone, utc, part.style == NameStyle::Full));
      break;
    case Part::Kind::OptionalStart:
    case Part::Kind::OptionalEnd:
      continue;
    }
    if (out != nullptr && part.padding > 0)
      out = pad(start, out, part.padding);
    if (out == nullptr)
      return std::nullopt;
  }
  return std::string_view(buffer.data(), out);
}

std::string DatePattern::format(Timestamp wallClock, const TimeZone &zone) const {
  Timestamp utc = zone.toUtc(wallClock);
  std::string buffer;
  std::optional<std::string_view> text =
      formatInstant(epochSeconds(utc), static_cast<int>(floorMod(utc.micros, microsPerSecond)), zone, buffer);
  if (!text)
    throw Failure("a field of the date pattern is too narrow for {}", printTimestamp(wallClock).str());
  return std::string(*text);
}

} // namespace eltc
