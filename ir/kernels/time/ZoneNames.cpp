#include "ir/kernels/time/ZoneNames.h"

#include "ir/support/Failure.h"

#include <array>

namespace eltc {
namespace {

struct Names {
  /// Short and then full; each for winter and then summer.
  std::array<std::string_view, 4> names;
  /// The region that Java reads them as, if any.
  std::string_view meaning;
  /// The regions that have them, between blanks.
  std::string_view regions;
};

constexpr auto table = std::to_array<Names>({
    {{"UTC", "UTC", "Coordinated Universal Time", "Coordinated Universal Time"}, "UTC", " UTC Etc/UTC "},
    {{"GMT", "BST", "Greenwich Mean Time", "British Summer Time"}, "", " GMT Etc/GMT Europe/London "},
    {{"EST", "EDT", "Eastern Standard Time", "Eastern Daylight Time"},
     "America/New_York",
     " America/New_York America/Toronto America/Detroit US/Eastern "},
    {{"CST", "CDT", "Central Standard Time", "Central Daylight Time"},
     "America/Chicago",
     " America/Chicago America/Winnipeg America/Mexico_City US/Central "},
    {{"MST", "MDT", "Mountain Standard Time", "Mountain Daylight Time"},
     "America/Denver",
     " America/Denver America/Phoenix America/Edmonton US/Mountain "},
    {{"PST", "PDT", "Pacific Standard Time", "Pacific Daylight Time"},
     "America/Los_Angeles",
     " America/Los_Angeles America/Vancouver US/Pacific "},
    {{"AKST", "AKDT", "Alaska Standard Time", "Alaska Daylight Time"}, "America/Juneau", " America/Anchorage "},
    {{"HST", "HDT", "Hawaii Standard Time", "Hawaii Daylight Time"}, "Pacific/Honolulu", " Pacific/Honolulu "},
    {{"BRT", "BRST", "Brasilia Time", "Brasilia Summer Time"}, "America/Sao_Paulo", " America/Sao_Paulo "},
    {{"WET", "WEST", "Western European Time", "Western European Summer Time"}, "WET", " WET Europe/Lisbon "},
    {{"CET", "CEST", "Central European Time", "Central European Summer Time"},
     "Europe/Paris",
     " CET Europe/Paris Europe/Berlin Europe/Amsterdam Europe/Brussels Europe/Madrid Europe/Rome Europe/Vienna"
     " Europe/Zurich Europe/Stockholm Europe/Oslo Europe/Copenhagen Europe/Warsaw Europe/Prague Europe/Budapest "},
    {{"EET", "EEST", "Eastern European Time", "Eastern European Summer Time"},
     "Europe/Bucharest",
     " EET Europe/Bucharest Europe/Athens Europe/Helsinki Europe/Kiev Europe/Kyiv Africa/Cairo "},
    {{"MSK", "MSD", "Moscow Standard Time", "Moscow Daylight Time"}, "Europe/Moscow", " Europe/Moscow "},
    {{"IST", "IDT", "Israel Standard Time", "Israel Daylight Time"}, "Asia/Jerusalem", " Asia/Jerusalem "},
    {{"IST", "IDT", "India Standard Time", "India Daylight Time"}, "", " Asia/Kolkata Asia/Calcutta "},
    {{"CST", "CDT", "China Standard Time", "China Daylight Time"}, "", " Asia/Shanghai Asia/Taipei PRC "},
    {{"HKT", "HKST", "Hong Kong Time", "Hong Kong Summer Time"}, "Asia/Hong_Kong", " Asia/Hong_Kong "},
    {{"SGT", "SGST", "Singapore Time", "Singapore Summer Time"}, "Asia/Singapore", " Asia/Singapore "},
    {{"JST", "JDT", "Japan Standard Time", "Japan Daylight Time"}, "Asia/Tokyo", " Asia/Tokyo "},
    {{"KST", "KDT", "Korea Standard Time", "Korea Daylight Time"}, "Asia/Seoul", " Asia/Seoul "},
    {{"AEST", "AEDT", "Australian Eastern Standard Time (New South Wales)",
      "Australian Eastern Daylight Time (New South Wales)"},
     "Australia/Sydney",
     " Australia/Sydney "},
    {{"NZST", "NZDT", "New Zealand Standard Time", "New Zealand Daylight Time"},
     "Pacific/Auckland",
     " Pacific/Auckland "},
});

[[noreturn]] void refuse(std::string_view name) {
  throw Failure("a local run does not have Java's English name of the time zone `{}`", name)
      .help("the pattern letters `VV` and `XXX` work with every zone")
      .onlyLocally();
}

/// Java's names are `... Time`, or a few letters that end in `T`.
bool looksLikeName(std::string_view text, bool full) {
  if (full)
    return text.find(" Time") != std::string_view::npos;
  auto isLetter = [](char character) { return Scanner::upper(character) >= 'A' && Scanner::upper(character) <= 'Z'; };
  auto length = static_cast<size_t>(std::ranges::find_if_not(text, isLetter) - text.begin());
  return length >= 3 && length <= 5 && Scanner::upper(text[length - 1]) == 'T';
}

} // namespace

std::string_view zoneDisplayName(const TimeZone &zone, Timestamp utc, bool full) {
  const std::string &name = zone.name();
  if (name == "Z" || name.find(':') != std::string::npos)
    return name;
  std::string listed = ' ' + name + ' ';
  for (const Names &row : table)
    if (row.regions.find(listed) != std::string_view::npos)
      return row.names[(full ? 2 : 0) + (zone.isSummerAt(utc) ? 1 : 0)];
  refuse(name);
}

std::optional<TimeZone> consumeZoneDisplayName(Scanner &in, bool full) {
  std::string_view afterId = in.rest;
  std::optional<TimeZone> byId = TimeZone::consume(afterId, true);
  for (const Names &row : table)
    for (size_t season = 0; season < 2; ++season)
      if (Scanner ahead = in; !row.meaning.empty() && ahead.takeWord(row.names[(full ? 2 : 0) + season]) &&
                              ahead.rest.size() <= afterId.size()) {
        in = ahead;
        return TimeZone::find(row.meaning);
      }
  if (!byId && looksLikeName(in.rest, full))
    refuse(in.rest);
  in.rest = afterId;
  return byId;
}

} // namespace eltc
