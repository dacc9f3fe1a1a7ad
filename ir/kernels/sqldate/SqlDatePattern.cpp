#include "ir/kernels/sqldate/SqlDatePattern.h"

#include "ir/kernels/sqldate/SqlDateToken.h"
#include "ir/kernels/time/DateField.h"
#include "ir/support/Failure.h"

#include <llvm/ADT/StringExtras.h>

#include <algorithm>
#include <array>

namespace eltc {
namespace {

using llvm::StringRef;
using Token = SqlDateToken;
using enum Token::Kind;

struct Keyword {
  StringRef spelling;
  Token::Kind kind;
  size_t width;
  bool isName = false;
};

/// Each stands before those that are a start of it.
constexpr auto keywords = std::to_array<Keyword>({
    {"yyyy", Year, 4},
    {"yyy", Year, 3},
    {"yy", Year, 2},
    {"y", Year, 1},
    {"rrrr", Year, 4},
    {"rr", Year, 2},
    {"month", Month, 9, true},
    {"mon", Month, 3, true},
    {"mm", Month, 2},
    {"mi", Minute, 2},
    {"day", IsoWeekday, 9, true},
    {"dy", IsoWeekday, 3, true},
    {"ddd", DayOfYear, 3},
    {"dd", Day, 2},
    {"d", Weekday, 1},
    {"hh24", Hour, 2},
    {"hh12", HourOfHalfDay, 2},
    {"hh", HourOfHalfDay, 2},
    {"sssss", SecondOfDay, 5},
    {"ss", Second, 2},
    {"ff", Fraction, 9},
    {"a.m.", HalfDay, 4},
    {"p.m.", HalfDay, 4},
    {"am", HalfDay, 2},
    {"pm", HalfDay, 2},
    {"ww", AlignedWeekOfYear, 2},
    {"w", AlignedWeekOfMonth, 1},
    {"q", Quarter, 1},
    {"iyyy", IsoYear, 4},
    {"iyy", IsoYear, 3},
    {"iy", IsoYear, 2},
    {"iw", IsoWeek, 2},
    {"id", IsoWeekday, 2},
    {"i", IsoYear, 1},
    {"tzh", ZoneHours, 2},
    {"tzm", ZoneMinutes, 2},
    {"t", Text, 1},
    {"z", Text, 1},
});

Failure refusal(std::string_view pattern, std::string_view problem) {
  return Failure("the date pattern `{}` {}", pattern, problem);
}

Token takeQuoted(StringRef &rest, std::string_view pattern) {
  size_t end = 0;
  do
    end = rest.find('"', end + 1);
  while (end != StringRef::npos && rest[end - 1] == '\\');
  if (end == StringRef::npos)
    throw refusal(pattern, "leaves a quote open");
  Token token{Text, rest.slice(1, end).str()};
  std::erase(token.text, '\\');
  rest = rest.drop_front(end + 1);
  return token;
}

Token takeToken(StringRef &rest, std::string_view pattern) {
  if (rest.starts_with("\""))
    return takeQuoted(rest, pattern);
  Token token{Separators, rest.substr(0, rest.find_first_not_of(Token::separators)).str()};
  if (token.text.empty()) {
    const auto *keyword = std::ranges::find_if(
        keywords, [&](const Keyword &known) { return rest.starts_with_insensitive(known.spelling); });
    if (keyword == keywords.end())
      throw refusal(pattern, fmt::format("cannot be read from `{}` on", rest.str()))
          .help("put letters that stand for themselves in double quotes");
    StringRef spelling = rest.take_front(keyword->spelling.size());
    token = {keyword->kind, keyword->kind == Text ? spelling.upper() : spelling.str(), keyword->width, keyword->isName};
    if (token.kind == Fraction && rest.size() > 2 && rest[2] >= '1' && rest[2] <= '9') {
      token.text += rest[2];
      token.width = rest[2] - '0';
    }
  }
  rest = rest.drop_front(token.text.size());
  return token;
}

/// What keeps the fields from naming one time; empty if nothing does.
std::string_view ambiguity(const std::vector<Token> &tokens) {
  auto count = [&](Token::Kind kind) { return std::ranges::count(tokens, kind, &Token::kind); };
  auto has = [&](auto... kinds) { return (... || (count(kinds) > 0)); };
  if (has(Quarter, Weekday, AlignedWeekOfYear, AlignedWeekOfMonth))
    return "has `Q`, `D`, `W` or `WW`, which can only be written";
  if (std::ranges::any_of(tokens, [&](const Token &token) { return token.kind < ZoneHours && count(token.kind) > 1; }))
    return "has a field twice";
  if (has(Year, Month, Day, DayOfYear) && has(IsoYear, IsoWeek, IsoWeekday))
    return "mixes a calendar date with an ISO week or a weekday";
  bool isCalendarDate = has(Year) && (has(DayOfYear) ? !has(Month, Day) : has(Month) && has(Day));
  if (!isCalendarDate && !(has(IsoYear) && has(IsoWeek) && has(IsoWeekday)))
    return "needs one date: a year with a month and a day or with `DDD`, or `IYYY` with `IW` and `ID`";
  if ((has(HalfDay) && !has(HourOfHalfDay)) || (has(Hour) && has(HourOfHalfDay)))
    return "needs either `HH24`, or `HH12` with `AM`";
  if (has(SecondOfDay) && has(Hour, HourOfHalfDay, Minute, Second))
    return "has `SSSSS` beside another part of the time";
  return has(ZoneMinutes) && !has(ZoneHours) ? "has `TZM` without `TZH`" : "";
}

int64_t valueOf(Token::Kind kind, const Moment &moment) {
  switch (kind) {
  case Year:
    return moment.civilDate.year;
  case Month:
    return moment.civilDate.month;
  case Day:
    return moment.civilDate.day;
  case DayOfYear:
    return dayOfYear(moment.date);
  case IsoYear:
    return civil(thursdayOfWeek(moment.date)).year;
  case IsoWeek:
    return isoWeek(moment.date);
  case IsoWeekday:
    return isoWeekday(moment.date);
  case Hour:
    return moment.get(DateField::Hour);
  case HourOfHalfDay:
    return moment.get(DateField::HourOfHalfDayFrom1);
  case Minute:
    return moment.get(DateField::Minute);
  case Second:
    return moment.get(DateField::Second);
  case Quarter:
    return moment.get(DateField::Quarter);
  case AlignedWeekOfYear:
    return (dayOfYear(moment.date) + 6) / 7;
  case AlignedWeekOfMonth:
    return moment.get(DateField::AlignedWeekOfMonth);
  case Weekday:
    return moment.weekday();
  default:
    return moment.second;
  }
}

/// In the case of the token's first two letters.
std::string spellName(const Token &token, int64_t value) {
  StringRef name = fieldName(token.kind == Month ? DateField::Month : DateField::IsoWeekday, value, NameStyle::Full);
  name = name.take_front(token.width);
  std::string text = llvm::isLower(token.text[0])   ? name.lower()
                     : llvm::isUpper(token.text[1]) ? name.upper()
                                                    : name.str();
  return token.isUnpadded ? text : fmt::format("{:{}}", text, token.width);
}

std::string spell(const Token &token, const Moment &moment) {
  if (token.kind >= Separators)
    return token.text;
  if (token.kind == HalfDay) {
    std::string text = (moment.get(DateField::HalfDay) == 0 ? "a" : "p") + std::string(token.width == 2 ? "m" : ".m.");
    return llvm::isUpper(token.text[0]) ? StringRef(text).upper() : text;
  }
  if (token.isName)
    return spellName(token, valueOf(token.kind, moment));
  std::string padded = fmt::format("{:0>9}", token.kind == Fraction ? moment.nano : valueOf(token.kind, moment));
  StringRef digits = padded;
  if (token.kind == Fraction)
    digits = token.text.size() == 2 ? digits.rtrim('0') : digits.take_front(token.width);
  else
    digits = token.isUnpadded ? digits.take_back(token.width).ltrim('0') : digits.take_back(token.width);
  return digits.empty() ? "0" : digits.str();
}

} // namespace

SqlDatePattern::SqlDatePattern(std::string_view pattern) {
  constexpr size_t longest = 99;
  if (pattern.size() > longest)
    throw refusal(pattern, "is longer than 99 characters");
  std::vector<Token> tokens;
  for (StringRef rest = pattern; !rest.empty();) {
    if (rest.consume_front_insensitive("fx")) {
      isExact_ = true;
      continue;
    }
    bool isUnpadded = rest.consume_front_insensitive("fm");
    if (rest.empty())
      break;
    Token token = takeToken(rest, pattern);
    token.isUnpadded = isUnpadded;
    if (isUnpadded && token.kind >= ZoneHours)
      throw refusal(pattern, "has an `FM` that no field follows");
    if (token.kind == Separators && !tokens.empty() && tokens.back().kind == Separators)
      tokens.back().text += token.text;
    else
      tokens.push_back(std::move(token));
  }
  tokens_ = std::make_shared<std::vector<Token>>(std::move(tokens));
}

SqlDatePattern SqlDatePattern::forWriting(std::string_view pattern) {
  SqlDatePattern result(pattern);
  for (const Token &token : *result.tokens_)
    if (token.kind == ZoneHours || token.kind == ZoneMinutes)
      throw refusal(pattern, "has a time zone, which can only be read");
  return result;
}

SqlDatePattern SqlDatePattern::forReading(std::string_view pattern, Date today) {
  SqlDatePattern result(pattern);
  if (std::string_view problem = ambiguity(*result.tokens_); !problem.empty())
    throw refusal(pattern, problem);
  result.today_ = today;
  return result;
}

void SqlDatePattern::format(Timestamp time, std::string &text) const {
  int64_t micros = microsOfDay(time);
  Moment moment(dateOf(time), static_cast<int>(micros / microsPerSecond),
                static_cast<int>(micros % microsPerSecond) * 1000);
  text.clear();
  for (const Token &token : *tokens_)
    text += spell(token, moment);
}

} // namespace eltc
