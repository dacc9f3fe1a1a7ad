#include "ir/kernels/regex/RegexSyntax.h"

#include <fmt/format.h>
#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringSwitch.h>
#include <unicode/uchar.h>
#include <unicode/uniset.h>

namespace eltc {
namespace {

using llvm::StringRef;
using Members = std::optional<std::string>;

struct PosixClass {
  StringRef name;
  const char *ascii;
  const char *unicode;
};

constexpr PosixClass posixClasses[] = {
    {"Alnum", "[:alnum:]", R"(\p{Alphabetic}\p{Nd})"},
    {"Alpha", "[:alpha:]", R"(\p{Alphabetic})"},
    {"Blank", "[:blank:]", R"(\t\p{Zs})"},
    {"Cntrl", "[:cntrl:]", R"(\p{Cc})"},
    {"Digit", "[:digit:]", R"(\p{Nd})"},
    {"Graph", "[:graph:]", R"(\p{L}\p{M}\p{N}\p{P}\p{S}\p{Cf}\p{Co})"},
    {"Lower", "[:lower:]", R"(\p{Lowercase})"},
    {"Print", "[:print:]", R"(\p{L}\p{M}\p{N}\p{P}\p{S}\p{Cf}\p{Co}\p{Zs})"},
    {"Punct", "[:punct:]", R"(\p{P})"},
    {"Space", "[:space:]", R"(\p{White_Space})"},
    {"Upper", "[:upper:]", R"(\p{Uppercase})"},
    {"XDigit", "[:xdigit:]", R"(\p{Nd}\p{Hex_Digit})"},
};

Members unicodePosixClass(StringRef name) {
  for (const PosixClass &posix : posixClasses)
    if (posix.name.equals_insensitive(name))
      return posix.unicode;
  return std::nullopt;
}

Members category(StringRef name) {
  constexpr StringRef shared = "L Lu Ll Lt Lm Lo M Mn Me Mc N Nd Nl No Z Zs Zl Zp Cn Cc Cf Co Cs "
                               "P Pd Ps Pe Pc Po Pi Pf S Sm Sc Sk So";
  if (llvm::is_contained(llvm::split(shared, ' '), name))
    return fmt::format(R"(\p{{{}}})", name.str());
  for (const PosixClass &posix : posixClasses)
    if (posix.name == name)
      return posix.ascii;
  return llvm::StringSwitch<Members>(name)
      .Case("C", R"(\p{Cc}\p{Cf}\p{Co})")
      .Case("LC", R"(\p{L&})")
      .Case("L1", R"(\x00-\xFF)")
      .Case("all", R"(\p{Any})")
      .Case("ASCII", "[:ascii:]")
      .Cases({"LD", "javaLetterOrDigit"}, R"(\p{L}\p{Nd})")
      .Case("javaLetter", R"(\p{L})")
      .Case("javaDigit", R"(\p{Nd})")
      .Case("javaLowerCase", R"(\p{Lowercase})")
      .Case("javaUpperCase", R"(\p{Uppercase})")
      .Case("javaTitleCase", R"(\p{Lt})")
      .Case("javaAlphabetic", R"(\p{Alphabetic})")
      .Case("javaIdeographic", R"(\p{Ideographic})")
      .Case("javaISOControl", R"(\p{Cc})")
      .Case("javaSpaceChar", R"(\p{Z})")
      .Case("javaWhitespace",
            R"(\t-\r\x1C-\x20\x{1680}\x{180E}\x{2000}-\x{2006}\x{2008}-\x{200A}\p{Zl}\p{Zp}\x{205F}\x{3000})")
      .Default(std::nullopt);
}

Members binaryProperty(StringRef name) {
  return llvm::StringSwitch<Members>(name)
      .CaseLower("alphabetic", R"(\p{Alphabetic})")
      .CaseLower("assigned", R"(\P{Cn})")
      .CaseLower("control", R"(\p{Cc})")
      .CasesLower({"hex_digit", "hexdigit"}, R"(\p{Nd}\p{Hex_Digit})")
      .CaseLower("ideographic", R"(\p{Ideographic})")
      .CaseLower("letter", R"(\p{L})")
      .CaseLower("lowercase", R"(\p{Lowercase})")
      .CaseLower("punctuation", R"(\p{P})")
      .CaseLower("titlecase", R"(\p{Lt})")
      .CaseLower("uppercase", R"(\p{Uppercase})")
      .CasesLower({"white_space", "whitespace"}, R"(\p{White_Space})")
      .CaseLower("word", R"(\p{Alphabetic}\p{M}\p{Nd}\p{Pc}\p{Join_Control})")
      .Default(unicodePosixClass(name));
}

Members script(StringRef name) {
  if (u_getPropertyValueEnum(UCHAR_SCRIPT, name.str().c_str()) == UCHAR_INVALID_CODE)
    return std::nullopt;
  return fmt::format(R"(\p{{sc={}}})", name.str());
}

Members block(StringRef name) {
  int code = u_getPropertyValueEnum(UCHAR_BLOCK, name.str().c_str());
  if (code <= UBLOCK_NO_BLOCK)
    return std::nullopt;
  UErrorCode status = U_ZERO_ERROR;
  icu::UnicodeSet members;
  members.applyIntPropertyValue(UCHAR_BLOCK, code, status);
  return fmt::format(R"(\x{{{:X}}}-\x{{{:X}}})", members.getRangeStart(0), members.getRangeEnd(0));
}

} // namespace

std::optional<std::string> translateProperty(std::string_view property, bool unicodeClasses) {
  StringRef name = property;
  if (name.consume_front_insensitive("sc=") || name.consume_front_insensitive("script="))
    return script(name);
  if (name.consume_front_insensitive("blk=") || name.consume_front_insensitive("block=") || name.consume_front("In"))
    return block(name);
  if (name.consume_front_insensitive("gc=") || name.consume_front_insensitive("general_category="))
    return category(name);
  if (name.consume_front("Is")) {
    for (auto *lookUp : {binaryProperty, category, script})
      if (Members members = lookUp(name))
        return members;
    return std::nullopt;
  }
  Members members = unicodeClasses ? unicodePosixClass(name) : std::nullopt;
  return members ? members : category(name);
}

} // namespace eltc
