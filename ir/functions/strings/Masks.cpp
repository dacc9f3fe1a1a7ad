#include "ir/functions/strings/Arguments.h"
#include "ir/functions/strings/Digest.h"
#include "ir/functions/strings/Strings.h"
#include "ir/kernels/Calendar.h"
#include "ir/kernels/Cast.h"
#include "ir/kernels/NumberText.h"
#include "ir/support/Failure.h"

#include <unicode/uchar.h>

namespace eltc::strings {
namespace {

/// Which characters or digits are masked, given a count.
enum class Part : uint8_t { All, First, Last, AllButFirst, AllButLast };

/// As an option: leave it as it is.
constexpr int32_t unmasked = -1;

/// Reads the options in turn. Hive takes the default for one that is missing, empty or not constant.
class Options {
public:
  explicit Options(const CallSite &site) : site_(site) {}

  /// The first character of a string, or the character with a number.
  int32_t character(int32_t usual) {
    std::string text = next();
    if (text.empty())
      return usual;
    Type type = site_.type(index_);
    return type.isInteger() && !type.is(TypeKind::TinyInt) ? toNumber(text) : toUtf16(text)[0];
  }

  int32_t number(int32_t usual) {
    std::string text = next();
    return text.empty() ? usual : toNumber(text);
  }

  int32_t numberWithin(int32_t least, int32_t most, int32_t usual, bool mayBeUnmasked = true) {
    int32_t given = number(usual);
    return (least <= given && given <= most) || (mayBeUnmasked && given == unmasked) ? given : usual;
  }

private:
  std::string next() {
    const Value *option = site_.known(++index_);
    return option == nullptr ? "" : toText(*option, site_.type(index_), site_.session);
  }

  int32_t toNumber(const std::string &text) const {
    std::optional<int64_t> number = parseBigInt(text);
    if (!number || text.find('.') != std::string::npos)
      throw Failure("argument {} of a mask must be an integer, not `{}`", index_ + 1, text);
    return static_cast<int32_t>(*number);
  }

  const CallSite &site_;
  size_t index_ = 0;
};

class Mask {
public:
  Mask(Part part, Options options)
      : part_(part), count_(part == Part::All ? 0 : std::max(options.number(4), 0)), upper_(options.character('X')),
        lower_(options.character('x')), digit_(options.character('n')), other_(options.character(unmasked)),
        numberDigit_(options.numberWithin(0, 9, 1, false)), day_(options.numberWithin(1, 31, 1)),
        month_(options.numberWithin(0, 11, 0)), year_(options.number(0)) {}

  std::string text(string_view text) const {
    std::u16string units = toUtf16(text);
    std::u16string masked;
    for (size_t place = 0; place < units.size(); ++place) {
      int32_t replacement = covers(place, units.size()) ? replacementOf(units[place]) : unmasked;
      if (replacement < unmasked || replacement > UCHAR_MAX_VALUE)
        throw Failure("a mask cannot write {}, which is no character's number", replacement);
      if (replacement > UINT16_MAX)
        masked += {U16_LEAD(replacement), U16_TRAIL(replacement)};
      else
        masked += replacement == unmasked ? units[place] : static_cast<char16_t>(replacement);
    }
    return toUtf8(masked);
  }

  /// It wraps as Java's does, both in the result and in negating the least value.
  template <typename Integer> Integer integer(Integer number) const {
    auto magnitude = static_cast<Integer>(number < 0 ? -static_cast<uint64_t>(number) : number);
    std::string digits = fmt::to_string(int64_t{magnitude}).substr(magnitude < 0 ? 1 : 0);
    uint64_t masked = 0;
    for (size_t place = 0; place < digits.size(); ++place) {
      int kept = magnitude < 0 ? '0' - digits[place] : digits[place] - '0';
      masked = masked * 10 + (covers(place, digits.size()) ? numberDigit_ : kept);
    }
    return static_cast<Integer>(number < 0 ? -masked : masked);
  }

  Date date(Date date) const {
    constexpr int distantYear = 999'999;
    CivilDate given = civil(date);
    CivilDate masked{year_ == unmasked ? given.year : year_, month_ == unmasked ? given.month : month_ + 1,
                     day_ == unmasked ? given.day : day_};
    if (masked.day > daysInMonth(masked.year, masked.month) || std::abs(int64_t{masked.year}) > distantYear)
      throw Failure("the mask makes {}-{:02}-{:02}, which is no date", masked.year, masked.month, masked.day);
    return dateOf(masked);
  }

private:
  bool covers(size_t place, size_t length) const {
    bool fromStart = part_ == Part::First || part_ == Part::AllButFirst;
    bool isCounted = (fromStart ? place : length - 1 - place) < count_;
    return isCounted == (part_ == Part::First || part_ == Part::Last);
  }

  int32_t replacementOf(char16_t unit) const {
    switch (u_charType(unit)) {
    case U_UPPERCASE_LETTER:
      return upper_;
    case U_LOWERCASE_LETTER:
      return lower_;
    case U_DECIMAL_DIGIT_NUMBER:
      return digit_;
    default:
      return other_;
    }
  }

  // In the order of the arguments.
  Part part_;
  size_t count_;
  int32_t upper_;
  int32_t lower_;
  int32_t digit_;
  int32_t other_;
  int32_t numberDigit_;
  int32_t day_;
  int32_t month_;
  int32_t year_;
};

/// Hive keeps the kind of the type, and forgets its arguments.
void widestOfKind(std::span<const Argument> /*arguments*/, CallTypes &types) {
  constexpr int usualScale = 18;
  Type type = types.parameters[0];
  types.result = type.is(TypeKind::Char)      ? Type::fixedChar(Type::maxCharLength)
                 : type.is(TypeKind::Varchar) ? Type::varchar(Type::maxVarcharLength)
                 : type.is(TypeKind::Decimal) ? Type::decimal(Type::maxPrecision, usualScale)
                                              : type;
}

/// Hive masks a char with its trailing blanks. What is not text gives NULL.
template <typename Transform> Kernel onText(Type type, Transform transform) {
  if (!type.isText())
    return rowKernel([] { return Value(); });
  size_t paddedLength = type.is(TypeKind::Char) ? type.length() : 0;
  return rowKernel([transform, paddedLength, repaired = std::string()](string_view text) mutable {
    text = validUtf8(text, repaired);
    if (paddedLength == 0)
      return std::string(transform(text));
    std::string masked(transform(padded(text, paddedLength)));
    masked.resize(masked.find_last_not_of(' ') + 1);
    return masked;
  });
}

Function masking(string_view name, Part part, string_view doc) {
  auto prepare = [part](const CallSite &site) {
    Mask mask(part, Options(site));
    auto onInteger = [&]<typename Integer>(Integer /*type*/) {
      return rowKernel([mask](Integer number) { return mask.integer(number); });
    };
    switch (site.type(0).kind()) {
    case TypeKind::TinyInt:
      return onInteger(int8_t{});
    case TypeKind::SmallInt:
      return onInteger(int16_t{});
    case TypeKind::Int:
      return onInteger(int32_t{});
    case TypeKind::BigInt:
      return onInteger(int64_t{});
    case TypeKind::Date:
      return rowKernel([mask](Date date) { return mask.date(date); });
    default:
      return onText(site.type(0), [mask](string_view text) { return mask.text(text); });
    }
  };
  string_view signature = part == Part::All
                              ? "(scalar value, [scalar options...]) -> the type of the value"
                              : "(scalar value, [scalar n], [scalar options...]) -> the type of the value";
  return {.name = name, .doc = doc, .overloads = {{signature, prepare, widestOfKind}}};
}

} // namespace

void addMasks(Registry &registry) {
  registry.beginFamily("Masks");
  registry.add(masking("mask", Part::All,
                       "Text, an integer or a date made unrecognizable, and anything else NULL; the options are what "
                       "replaces a capital (X), a small letter (x), a digit (n), another character, a digit of an "
                       "integer (1), the day (1), the month (0, for January) and the year (0), where -1 keeps it."));
  registry.add(masking("mask_first_n", Part::First, "As `mask`, of the first n characters or digits, 4 by default."));
  registry.add(masking("mask_last_n", Part::Last, "As `mask`, of the last n characters or digits, 4 by default."));
  registry.add(masking("mask_show_first_n", Part::AllButFirst,
                       "As `mask`, of all but the first n characters or digits, 4 by default."));
  registry.add(masking("mask_show_last_n", Part::AllButLast,
                       "As `mask`, of all but the last n characters or digits, 4 by default."));
  registry.add(
      {.name = "mask_hash",
       .doc = "The SHA-256 digest of text in hexadecimal, and of anything else NULL.",
       .overloads = {{"(scalar value) -> the type of the value",
                      [](const CallSite &site) { return onText(site.type(0), Digest("SHA256")); }, widestOfKind}}});
}

} // namespace eltc::strings
