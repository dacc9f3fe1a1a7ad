#include "ir/kernels/sqldate/SqlDatePattern.h"
#include "ir/kernels/sqldate/SqlDateToken.h"
#include "ir/kernels/time/DateField.h"
#include "ir/kernels/time/Scanner.h"
#include "ir/support/Failure.h"

#include <array>

namespace eltc {
namespace {

using Token = SqlDateToken;
using enum Token::Kind;

class Reader {
public:
  Reader(std::string_view text, bool isExact, Date today) : text_(text), in_{text}, isExact_(isExact), today_(today) {}

  bool read(const Token &token, bool beforeZone) {
    switch (token.kind) {
    case Separators:
      return readSeparators(token, beforeZone);
    case Text:
      need(token.text.size());
      return in_.takeWord(token.text);
    case HalfDay:
      return readHalfDay(token);
    case Fraction:
      return in_.fraction(0, token.width, field(Fraction));
    case ZoneHours:
      need(1);
      in_.sign();
      return in_.digits(1, token.width, field(ZoneHours)) && field(ZoneHours) <= 15;
    case ZoneMinutes:
      return in_.digits(1, token.width, field(ZoneMinutes)) && field(ZoneMinutes) < 60;
    default:
      return token.isName ? readName(token) : readNumber(token);
    }
  }

  std::optional<Timestamp> finish(Nanoseconds finer) {
    std::optional<Date> day = date();
    if (!in_.atEnd() || !day || field(Hour) > 23 || field(HourOfHalfDay) > 12 || field(Minute) > 59 ||
        field(Second) > 59 || field(SecondOfDay) >= secondsPerDay)
      return std::nullopt;
    if (field(Fraction) % 1000 != 0 && finer == Nanoseconds::Refuse)
      refuseNanoseconds(text_);
    int hour = field(Hour) + field(HalfDay) * 12 + field(HourOfHalfDay) % 12;
    int seconds = hour * 3600 + field(Minute) * 60 + field(Second) + field(SecondOfDay);
    return timestampOf(*day, seconds * microsPerSecond + field(Fraction) / 1000);
  }

private:
  int &field(Token::Kind kind) { return fields_[static_cast<size_t>(kind)]; }

  void need(size_t length) const {
    if (in_.rest.size() < length)
      throw Failure("Hive fails on `{}`, which ends before the cast's format does", text_);
  }

  bool readSeparators(const Token &token, bool beforeZone) {
    std::string_view found = in_.rest.substr(0, in_.rest.find_first_not_of(Token::separators));
    if (beforeZone && found.size() > 1 && found.ends_with('-'))
      found.remove_suffix(1);
    in_.rest.remove_prefix(found.size());
    return isExact_ ? found == token.text : !found.empty();
  }

  /// Whatever does not start with `a` is after noon.
  bool readHalfDay(const Token &token) {
    need(2);
    size_t length = Scanner::upper(in_.rest[1]) == 'M' ? 2 : std::min<size_t>(4, in_.rest.size());
    field(HalfDay) = Scanner::upper(in_.rest[0]) == 'A' ? 0 : 1;
    in_.rest.remove_prefix(length);
    return !isExact_ || token.isUnpadded || length == token.width;
  }

  bool readName(const Token &token) {
    DateField named = token.kind == Month ? DateField::Month : DateField::IsoWeekday;
    for (int &value = field(token.kind); ++value <= 12;)
      if (std::string_view name = fieldName(named, value, NameStyle::Full);
          !name.empty() && in_.takeWord(name.substr(0, token.width)))
        return true;
    return false;
  }

  bool readNumber(const Token &token) {
    size_t length = std::min(in_.digitsAhead(), token.width);
    int &value = field(token.kind);
    in_.digits(0, token.width, value);
    if (isExact_ && !token.isUnpadded && length != token.width)
      return false;
    if (token.kind != Year && token.kind != IsoYear)
      return length > 0 && !(token.kind == HourOfHalfDay && length == 1 && value == 0);
    constexpr std::array units{1, 10, 100, 1000, 10'000};
    int now = civil(token.kind == Year ? today_ : thursdayOfWeek(today_)).year;
    // `RR` moves to the century whose half lies next to this year's.
    if (Scanner::upper(token.text[0]) == 'R' && length == 2)
      value += 100 * (now % 100 / 50 - value / 50);
    value += now - now % units.at(length);
    isIso_ = token.kind == IsoYear;
    return true;
  }

  std::optional<Date> date() {
    if (isIso_) {
      Date thursday =
          addDays(thursdayOfWeek(dateOf(CivilDate{field(IsoYear), 1, 4})), int64_t{7} * (field(IsoWeek) - 1));
      bool exists = civil(thursday).year == field(IsoYear) && field(IsoWeekday) >= 1 && field(IsoWeekday) <= 7;
      return exists ? std::optional(addDays(thursday, field(IsoWeekday) - 4)) : std::nullopt;
    }
    if (field(DayOfYear) > 0) {
      Date day = dateOf(CivilDate{field(Year), 1, field(DayOfYear)});
      return civil(day).year == field(Year) ? std::optional(day) : std::nullopt;
    }
    CivilDate day{field(Year), field(Month), field(Day)};
    return day.month >= 1 && day.month <= 12 && civil(dateOf(day)) == day ? std::optional(dateOf(day)) : std::nullopt;
  }

  std::string_view text_;
  Scanner in_;
  bool isExact_;
  Date today_;
  bool isIso_ = false;
  std::array<int, static_cast<size_t>(Separators)> fields_{};
};

} // namespace

std::optional<Timestamp> SqlDatePattern::parse(std::string_view text, Nanoseconds finer) const {
  Reader reader(text, isExact_, today_);
  for (auto token = tokens_->begin(); token != tokens_->end(); ++token)
    if (!reader.read(*token, token + 1 != tokens_->end() && token[1].kind == ZoneHours))
      return std::nullopt;
  return reader.finish(finer);
}

} // namespace eltc
