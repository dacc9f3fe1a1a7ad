#include "ir/kernels/DatePattern.h"

#include "ir/kernels/time/DatePatternPart.h"
#include "ir/kernels/time/Scanner.h"
#include "ir/support/Failure.h"

namespace eltc {
namespace {

using Part = DatePatternPart;
using Kind = Part::Kind;
using Sign = Part::Sign;
using enum DateField;

constexpr int anyWidth = Part::anyWidth;

Part fixed(DateField field, int width, Kind kind = Kind::Number) {
  return {.kind = kind, .field = field, .least = width, .most = width, .sign = Sign::Never};
}

Part padded(DateField field, int least) {
  return {.kind = Kind::Number, .field = field, .least = least, .most = std::max(least, anyWidth)};
}

Part number(DateField field, int count) { return count == 1 ? padded(field, 1) : fixed(field, count); }

Part weekNumber(DateField field, int count) {
  return {.kind = Kind::Number, .field = field, .least = count, .most = 2, .sign = Sign::Never};
}

Part year(DateField field, int count) {
  Part part = count == 2 ? fixed(field, 2, Kind::TwoDigitYear) : padded(field, count);
  if (count >= 4)
    part.sign = Sign::IfLong;
  return part;
}

Part name(DateField field, int count, Kind kind = Kind::Name) {
  return {.kind = kind,
          .field = field,
          .style = count < 4    ? NameStyle::Short
                   : count == 4 ? NameStyle::Full
                                : NameStyle::Narrow};
}

/// As that many `X` write it.
Part offset(int count, std::string zero) {
  return {.kind = Kind::Offset,
          .field = Offset,
          .least = count == 1 ? 1 : 2,
          .most = count < 4 ? 2 : 3,
          .colons = count == 3 || count == 5,
          .text = std::move(zero)};
}

/// The letters that are numbers in both kinds of pattern.
std::optional<DateField> plainField(char letter) {
  for (auto [known, field] : {std::pair('d', Day),
                              {'D', DayOfYear},
                              {'H', Hour},
                              {'k', HourFrom1},
                              {'K', HourOfHalfDay},
                              {'h', HourOfHalfDayFrom1},
                              {'m', Minute},
                              {'s', Second}})
    if (letter == known)
      return field;
  return std::nullopt;
}

std::optional<Part> formatterPart(char letter, int count) {
  auto upTo = [count](int most, Part part) { return count <= most ? std::optional(std::move(part)) : std::nullopt; };
  if (std::optional<DateField> field = plainField(letter))
    return upTo(letter == 'D' ? 3 : 2, number(*field, count));
  switch (letter) {
  case 'u':
    return upTo(anyWidth, year(Year, count));
  case 'y':
    return upTo(anyWidth, year(YearOfEra, count));
  case 'Y':
    return upTo(anyWidth, year(WeekYear, count));
  case 'G':
    return upTo(5, name(Era, count));
  case 'M':
    return upTo(5, count < 3 ? number(Month, count) : name(Month, count));
  case 'Q':
    return upTo(5, count < 3 ? number(Quarter, count) : name(Quarter, count));
  // Java 8 has no English names of these to stand alone, and writes numbers.
  case 'L':
    return upTo(5, number(Month, count < 3 ? count : 1));
  case 'q':
    return upTo(5, number(Quarter, count < 3 ? count : 1));
  case 'c':
    if (count == 2 || count == 5)
      return count == 2 ? std::nullopt : std::optional(number(IsoWeekday, 1));
    [[fallthrough]];
  case 'e':
    return upTo(5, count < 3 ? weekNumber(Weekday, count) : name(IsoWeekday, count));
  case 'E':
    return upTo(5, name(IsoWeekday, count));
  case 'F':
    return upTo(1, number(DayInAlignedWeek, count));
  case 'W':
    return upTo(1, weekNumber(WeekOfMonth, count));
  case 'w':
    return upTo(2, weekNumber(WeekOfYear, count));
  case 'a':
    return upTo(1, name(HalfDay, count));
  case 'S':
    return upTo(9, fixed(Nano, count, Kind::Fraction));
  case 'A':
    return upTo(anyWidth, number(MilliOfDay, count));
  case 'n':
    return upTo(anyWidth, number(Nano, count));
  case 'N':
    return upTo(anyWidth, number(NanoOfDay, count));
  case 'V':
    return count == 2 ? std::optional(Part{.kind = Kind::ZoneId}) : std::nullopt;
  case 'z':
    return upTo(4, name(Offset, count, Kind::ZoneName));
  case 'O':
    return upTo(count == 4 ? 4 : 1, name(Offset, count, Kind::GmtOffset));
  case 'Z':
    return upTo(5, count < 4 ? offset(2, "+0000") : count == 4 ? name(Offset, 4, Kind::GmtOffset) : offset(5, "Z"));
  case 'X':
    return upTo(5, offset(count, "Z"));
  case 'x':
    return upTo(5, offset(count, count == 1 ? "+00" : count % 2 == 0 ? "+0000" : "+00:00"));
  default:
    return std::nullopt;
  }
}

std::optional<Part> simplePart(char letter, int count) {
  if (std::optional<DateField> field = plainField(letter))
    return padded(*field, count);
  for (auto [known, field] :
       {std::pair('S', Milli), {'u', IsoWeekday}, {'F', AlignedWeekOfMonth}, {'W', WeekOfMonth}, {'w', WeekOfYear}})
    if (letter == known)
      return padded(field, count);
  switch (letter) {
  case 'y':
  case 'Y':
    return count == 2 ? formatterPart(letter, 2) : padded(letter == 'y' ? YearOfEra : WeekYear, count);
  case 'M':
  case 'L':
    return formatterPart('M', std::min(count, 4));
  case 'E':
  case 'z':
    return formatterPart(letter, std::min(count, 4));
  case 'G':
  case 'a':
  case 'Z':
    return formatterPart(letter, 1);
  case 'X':
    return count <= 3 ? formatterPart(letter, count) : std::nullopt;
  default:
    return std::nullopt;
  }
}

class PatternReader {
public:
  PatternReader(std::string_view pattern, bool isSimple) : pattern_(pattern), in_{pattern}, isSimple_(isSimple) {}

  std::vector<Part> read() && {
    while (!in_.atEnd()) {
      if (atLetter())
        readLetters();
      else if (in_.take('\''))
        readQuoted();
      else
        readMark();
    }
    parts_.insert(parts_.end(), openSections_, {.kind = Kind::OptionalEnd});
    return std::move(parts_);
  }

private:
  bool atLetter() const {
    return !in_.atEnd() && Scanner::upper(in_.rest[0]) >= 'A' && Scanner::upper(in_.rest[0]) <= 'Z';
  }

  int takeRun(char letter) {
    int count = 0;
    while (in_.take(letter))
      ++count;
    return count;
  }

  Failure refusal(std::string_view problem) const { return Failure("the date pattern `{}` {}", pattern_, problem); }

  void readLetters() {
    int padding = isSimple_ ? 0 : takeRun('p');
    if (!atLetter())
      throw refusal("has a `p` with no field to pad");
    char letter = in_.rest[0];
    int count = takeRun(letter);
    std::optional<Part> part = isSimple_ ? simplePart(letter, count) : formatterPart(letter, count);
    if (!part)
      throw refusal(fmt::format("cannot hold `{}`", std::string(count, letter)))
          .help("put letters that stand for themselves in single quotes");
    part->padding = padding;
    bool joinsNeighbours = (part->kind == Kind::Number || part->kind == Kind::TwoDigitYear) && !isSimple_ &&
                           std::string_view("YwWec").find(letter) == std::string_view::npos &&
                           (count < 3 || (letter != 'L' && letter != 'q'));
    if (joinsNeighbours)
      addNumber(std::move(*part));
    else
      add(std::move(*part));
  }

  /// The first of a run of numbers leaves enough digits for those of fixed width after it.
  void addNumber(Part part) {
    if (firstNumber_ && parts_[*firstNumber_].padding > 0)
      throw refusal("has a number right after a padded one");
    if (firstNumber_ && part.sign == Sign::Never)
      parts_[*firstNumber_].reserved += part.most;
    else {
      if (firstNumber_)
        parts_[*firstNumber_].reserved = 0;
      firstNumber_ = parts_.size();
    }
    parts_.push_back(std::move(part));
  }

  void add(Part part) {
    firstNumber_.reset();
    if (part.kind == Kind::Literal && !parts_.empty() && parts_.back().kind == Kind::Literal)
      parts_.back().text += part.text;
    else
      parts_.push_back(std::move(part));
  }

  void readQuoted() {
    std::string text;
    // To SimpleDateFormat, the first two of three quotes are a quote; to DateTimeFormatter, the last two.
    bool closed = isSimple_ && in_.take('\'');
    while (!closed) {
      size_t quote = in_.rest.find('\'');
      if (quote == std::string_view::npos)
        throw refusal("leaves a quote open");
      text += in_.rest.substr(0, quote);
      in_.rest.remove_prefix(quote + 1);
      closed = !in_.take('\'');
      text += closed ? "" : "'";
    }
    add({.text = text.empty() ? "'" : text});
  }

  void readMark() {
    char mark = in_.rest[0];
    in_.take(mark);
    if (isSimple_ || std::string_view("[]{}#").find(mark) == std::string_view::npos) {
      add({.text = std::string(1, mark)});
    } else if (mark == '[' || (mark == ']' && openSections_ > 0)) {
      openSections_ += mark == '[' ? 1 : -1;
      add({.kind = mark == '[' ? Kind::OptionalStart : Kind::OptionalEnd});
    } else {
      throw refusal(fmt::format("cannot hold this `{}`", mark)).help("put it in single quotes");
    }
  }

  std::string_view pattern_;
  Scanner in_;
  bool isSimple_;
  std::vector<Part> parts_;
  std::optional<size_t> firstNumber_;
  int openSections_ = 0;
};

} // namespace

DatePattern::DatePattern(std::vector<Part> parts) : parts_(std::make_shared<std::vector<Part>>(std::move(parts))) {
  constexpr size_t longestField = 64;
  for (const Part &part : *parts_)
    longestText_ += longestField + part.least + part.padding + part.text.size();
}

DatePattern::DatePattern(std::string_view pattern) : DatePattern(PatternReader(pattern, false).read()) {}

DatePattern DatePattern::simple(std::string_view pattern) { return DatePattern(PatternReader(pattern, true).read()); }

} // namespace eltc
