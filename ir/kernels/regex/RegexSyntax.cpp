#include "ir/kernels/regex/RegexSyntax.h"

#include "ir/kernels/Utf8.h"
#include "ir/support/Failure.h"

#include <llvm/ADT/StringExtras.h>
#include <unicode/utf16.h>

// The two dialects look alike and differ in many details, so every construct is parsed as Java 8 does, and written out
// in a form that depends on none of PCRE2's modes.

namespace eltc {
namespace {

constexpr char32_t endOfPattern = 0x110000;
constexpr int deepestNesting = 200;

bool isIn(char32_t character, std::string_view ascii) {
  return character < 0x80 && ascii.find(static_cast<char>(character)) != std::string_view::npos;
}
bool isLetter(char32_t character) { return character < 0x80 && llvm::isAlpha(static_cast<char>(character)); }
bool isDigit(char32_t character) { return '0' <= character && character <= '9'; }

std::string spell(char32_t character) {
  if (isLetter(character) || isDigit(character))
    return {static_cast<char>(character)};
  return fmt::format(R"(\x{{{:X}}})", static_cast<uint32_t>(character));
}

std::string spellRange(char32_t first, char32_t last) {
  return first > last ? "" : first == last ? spell(first) : spell(first) + "-" + spell(last);
}

/// The characters of a pattern, with those between `\Q` and `\E` escaped one by one.
std::u32string withoutQuoting(std::string_view pattern) {
  std::u32string characters;
  for (bool quoted = false; !pattern.empty();) {
    if (pattern.starts_with(quoted ? "\\E" : "\\Q")) {
      quoted = !quoted;
      pattern.remove_prefix(2);
      continue;
    }
    char32_t character = takeCharacter(pattern);
    if (quoted && !isLetter(character))
      characters += isDigit(character) ? U"\\x3" : U"\\";
    characters += character;
    if (!quoted && character == '\\' && !pattern.empty())
      characters += takeCharacter(pattern);
  }
  return characters;
}

struct Flags {
  bool ignoreCase = false;
  bool dotAll = false;
  bool multiline = false;
  bool unixLines = false;
  bool unicodeCase = false;
  bool unicodeClasses = false;
  bool comments = false;
};

/// A set of characters. Its parts are joined by alternation, since PCRE2 fails on a nested class beside a look-behind.
struct CharacterSet {
  /// What can stand between brackets.
  std::string members;
  /// Patterns that each match one character, and each follow a `|`.
  std::string others;

  bool empty() const { return members.empty() && others.empty(); }

  void add(const CharacterSet &more) {
    members += more.members;
    others += more.others;
  }

  std::string pattern() const {
    if (others.empty())
      return "[" + members + "]";
    if (members.empty() && others.starts_with("|[^") && others.rfind('|') == 0)
      return others.substr(1);
    return "(?>" + (members.empty() ? others.substr(1) : "[" + members + "]" + others) + ")";
  }

  CharacterSet complement() const {
    return {.others = others.empty() ? "|[^" + members + "]" : "|(?!" + pattern() + ")(?s:.)"};
  }
};

class Translator {
public:
  Translator(std::string_view pattern, RegexOptions options)
      : source_(pattern), pattern_(withoutQuoting(pattern)),
        flags_{.ignoreCase = options.ignoreCase, .dotAll = options.dotAll} {}

  TranslatedPattern run() && {
    result_.text = alternatives();
    if (accept(')'))
      reject("a `)` closes no group");
    result_.wantsHalfPairs &= !takesEveryPair_;
    return std::move(result_);
  }

private:
  [[noreturn]] void reject(std::string_view why) const {
    throw Failure("`{}` is not a regular expression: {}", source_, why)
        .help(R"(to match a special character itself, write two backslashes before it in a literal, as in '\\(')");
  }

  [[noreturn]] void refuse(std::string_view what) const {
    throw Failure("a local run cannot match `{}`, which has {}", source_, what).onlyLocally();
  }

  char32_t ahead(size_t distance = 0) const {
    return next_ + distance < pattern_.size() ? pattern_[next_ + distance] : endOfPattern;
  }

  /// The next character that is not a comment.
  char32_t peek() {
    while (flags_.comments && isIn(ahead(), "# \t\n\v\f\r"))
      next_ = ahead() == '#' ? std::min(pattern_.find_first_of(U"\n\r", next_), pattern_.size()) : next_ + 1;
    return ahead();
  }

  char32_t read() {
    char32_t character = peek();
    ++next_;
    return character;
  }

  bool accept(char32_t wanted) {
    bool found = peek() == wanted;
    next_ += found ? 1 : 0;
    return found;
  }

  /// Reads up to `most` digits, and saturates.
  std::optional<char32_t> number(unsigned base, size_t least, size_t most = SIZE_MAX) {
    uint64_t value = 0;
    size_t count = 0;
    for (; count < most && peek() < 0x80 && llvm::hexDigitValue(static_cast<char>(peek())) < base; ++count)
      value = std::min<uint64_t>(value * base + llvm::hexDigitValue(static_cast<char>(read())), INT32_MAX);
    return count >= least ? std::optional(static_cast<char32_t>(value)) : std::nullopt;
  }

  void descend() {
    if (++depth_ > deepestNesting)
      refuse("too many levels of brackets");
  }

  std::string alternatives() {
    std::string out;
    while (peek() != endOfPattern && peek() != ')') {
      if (accept('|'))
        out += '|';
      else if (std::string item = atom(); !item.empty())
        out += item + quantifier();
    }
    return out;
  }

  /// Something that a quantifier can follow; empty for a change of flags.
  std::string atom() {
    // Java lets a count stand where there is nothing to repeat.
    if (peek() == '{')
      return "(?:)";
    switch (char32_t character = read()) {
    case '(':
      return group();
    case '[':
      return inAnyCase(characterClass().pattern());
    case '\\':
      return escape();
    case '^':
      return lineStart();
    case '$':
      return lineEnd(flags_.multiline);
    case '.':
      return flags_.dotAll ? "(?s:.)" : flags_.unixLines ? R"([^\n])" : R"([^\n\r\x85\x{2028}\x{2029}])";
    case '?':
    case '*':
    case '+':
      reject(fmt::format("`{}` has nothing to repeat", static_cast<char>(character)));
    default:
      return literal(character);
    }
  }

  std::string quantifier() {
    std::string out;
    if (isIn(peek(), "?*+")) {
      out = static_cast<char>(read());
    } else if (accept('{')) {
      std::optional<uint32_t> least = number(10, 1);
      std::optional<uint32_t> most = accept(',') ? std::optional<uint32_t>(number(10, 1)) : least;
      if (!least || !accept('}') || (most && *most < *least))
        reject("a `{` starts no count such as {2} or {2,5}");
      out = most ? fmt::format("{{{},{}}}", *least, *most) : fmt::format("{{{},}}", *least);
    }
    if (!out.empty() && isIn(peek(), "?+"))
      out += static_cast<char>(read());
    return out;
  }

  std::string group() {
    Flags outer = flags_;
    std::string opening = "(";
    if (!accept('?')) {
      ++result_.groupCount;
    } else if (isIn(peek(), ":=!>")) {
      opening = fmt::format("(?{}", static_cast<char>(read()));
    } else if (!accept('<')) {
      changeFlags();
      if (accept(')'))
        return "";
      if (!accept(':'))
        reject("`(?` starts no kind of group that Java has");
      opening = "(?:";
    } else if (isIn(peek(), "=!")) {
      opening = fmt::format("(?<{}", static_cast<char>(read()));
    } else if (!result_.groupNames.emplace(groupName(), ++result_.groupCount).second) {
      reject("two groups have one name");
    }
    descend();
    std::string body = alternatives();
    --depth_;
    if (!accept(')'))
      reject("a `(` is not closed");
    flags_ = outer;
    return opening + body + ")";
  }

  std::string groupName() {
    std::string name;
    while (isLetter(peek()) || (!name.empty() && isDigit(peek())))
      name += static_cast<char>(read());
    if (name.empty() || !accept('>'))
      reject("a group's name is a letter, then letters and digits, between `<` and `>`");
    return name;
  }

  void changeFlags() {
    for (bool on = true; isIn(peek(), on ? "imsduxUc-" : "imsduxUc");) {
      switch (read()) {
      case '-':
        on = false;
        break;
      case 'i':
        flags_.ignoreCase = on;
        break;
      case 'm':
        flags_.multiline = on;
        break;
      case 's':
        flags_.dotAll = on;
        break;
      case 'd':
        flags_.unixLines = on;
        break;
      case 'x':
        flags_.comments = on;
        break;
      case 'U':
        flags_.unicodeClasses = on;
        [[fallthrough]];
      case 'u':
        flags_.unicodeCase = on;
        break;
      default:
        // Java reads `c` and ignores it.
        break;
      }
    }
  }

  std::string lineStart() const {
    if (!flags_.multiline)
      return R"((?:\A))";
    return flags_.unixLines ? R"((?:(?<![^\n])(?!\z)))"
                            : R"((?:(?:(?<![^\n\x85\x{2028}\x{2029}])|(?<=\r)(?!\n))(?!\z)))";
  }

  std::string lineEnd(bool multiline) const {
    const char *terminator = flags_.unixLines ? R"(\n)" : R"(\r\n?|(?<!\r)\n|[\x85\x{2028}\x{2029}])";
    return multiline ? fmt::format(R"((?=\z|{}))", terminator) : fmt::format(R"((?=(?:{})?\z))", terminator);
  }

  /// Unlike `\w`, Java's `\b` knows all letters and digits, and the accents on them.
  std::string wordBoundary() const {
    if (flags_.unicodeClasses)
      return fmt::format("(?(?<={0})(?!{0})|(?={0}))", property("IsWord", false).pattern());
    return R"((?(?<=[\p{L}\p{Nd}]\p{Mn}{0,4})(?![\p{L}\p{Nd}\p{Mn}_])|(?(?<=_)(?![\p{L}\p{Nd}_])|(?=[\p{L}\p{Nd}_]))))";
  }

  /// What follows a backslash outside a class.
  std::string escape() {
    if (std::optional<CharacterSet> set = classEscape())
      return set->pattern();
    if (!isIn(ahead(), "123456789kAGzZbBR"))
      return literal(characterEscape());
    switch (char32_t character = pattern_[next_++]) {
    case 'A':
    case 'z':
      return fmt::format(R"((?:\{}))", static_cast<char>(character));
    case 'G':
      refuse("\\G");
    case 'Z':
      return lineEnd(false);
    case 'b':
      return wordBoundary();
    case 'B':
      return "(?!" + wordBoundary() + ")";
    case 'R':
      return R"((?>\r\n|\v))";
    case 'k': {
      auto named = accept('<') ? result_.groupNames.find(groupName()) : result_.groupNames.end();
      if (named == result_.groupNames.end())
        reject("\\k names no earlier group");
      return backReference(named->second);
    }
    default:
      size_t index = character - '0';
      while (isDigit(peek()) && index * 10 + (peek() - '0') <= result_.groupCount)
        index = index * 10 + (read() - '0');
      return backReference(index);
    }
  }

  std::string backReference(size_t index) const {
    return fmt::format(R"((?{}:\g{{{}}}))", flags_.ignoreCase ? "i" : "", index);
  }

  CharacterSet property(std::string_view name, bool negated) const {
    std::optional<std::string> members = translateProperty(name, flags_.unicodeClasses);
    if (!members && name.starts_with("java"))
      refuse(fmt::format("the property {}", name));
    if (!members)
      reject(fmt::format("Java has no character property `{}`", name));
    CharacterSet set{.members = *members};
    return negated ? set.complement() : set;
  }

  /// After a backslash, a class such as `\d` or `\p{L}`, if one follows.
  std::optional<CharacterSet> classEscape() {
    if (!isIn(ahead(), "dDsSwWhHvVpP"))
      return std::nullopt;
    auto letter = static_cast<char>(pattern_[next_++]);
    bool negated = llvm::isUpper(letter);
    char kind = llvm::toLower(letter);
    if (flags_.unicodeClasses && isIn(kind, "dsw"))
      return property(kind == 'd' ? "Digit" : kind == 's' ? "Space" : "IsWord", negated);
    if (kind != 'p')
      return CharacterSet{.members = {'\\', letter}};
    std::string name;
    bool braced = accept('{');
    do {
      if (peek() == endOfPattern)
        reject("\\p needs a property, as in \\p{L}");
      appendCharacter(name, read());
    } while (braced && !accept('}'));
    return property(name, negated);
  }

  /// After a backslash, the character that is meant.
  char32_t characterEscape() {
    constexpr std::string_view names = "aefnrt";
    constexpr std::u32string_view controls = U"\a\x1B\f\n\r\t";
    char32_t character = ahead();
    ++next_;
    std::optional<char32_t> meant;
    if (isIn(character, names))
      meant = controls[names.find(static_cast<char>(character))];
    else if (character == '0')
      meant = number(8, 1, peek() <= '3' ? 3 : 2);
    else if (character == 'c' && peek() != endOfPattern)
      meant = read() ^ 64;
    else if (character == 'u')
      meant = unicodeEscape();
    else if (character == 'x')
      meant = hexEscape();
    else if (!isLetter(character) && !isDigit(character))
      meant = character;
    if (!meant || *meant >= endOfPattern)
      reject("a backslash starts no escape that Java has");
    return *meant;
  }

  std::optional<char32_t> hexEscape() {
    if (!accept('{'))
      return number(16, 2, 2);
    std::optional<char32_t> character = number(16, 1);
    return accept('}') ? character : std::nullopt;
  }

  std::optional<char32_t> unicodeEscape() {
    std::optional<char32_t> unit = number(16, 4, 4);
    size_t after = next_;
    if (unit && U16_IS_LEAD(*unit) && accept('\\') && accept('u'))
      if (std::optional<char32_t> trail = number(16, 4, 4); trail && U16_IS_TRAIL(*trail))
        return U16_GET_SUPPLEMENTARY(*unit, *trail);
    next_ = after;
    return unit;
  }

  std::string literal(char32_t character) {
    if (U_IS_SURROGATE(character)) {
      result_.wantsHalfPairs = true;
      return "(?!)";
    }
    return flags_.ignoreCase ? inAnyCase("[" + range(character, character, false) + "]") : spell(character);
  }

  std::string inAnyCase(const std::string &item) const {
    return flags_.ignoreCase && flags_.unicodeCase ? "(?i:" + item + ")" : item;
  }

  /// Members of a class. Without `(?u)`, only ASCII letters have another case.
  std::string range(char32_t first, char32_t last, bool negated) {
    constexpr char32_t firstLead = 0xD800;
    constexpr char32_t firstTrail = 0xDC00;
    constexpr char32_t lastTrail = 0xDFFF;
    result_.wantsHalfPairs |= !negated && first <= lastTrail && last >= firstTrail;
    takesEveryPair_ |= !negated && first <= 0x10000 && last == endOfPattern - 1;
    std::string out = spellRange(first, std::min<char32_t>(last, firstLead - 1)) +
                      spellRange(std::max<char32_t>(first, lastTrail + 1), last);
    if (flags_.ignoreCase)
      for (char32_t a : {U'a', U'A'})
        if (first <= a + 25 && last >= a)
          out += spellRange(std::max(first, a) ^ 0x20, std::min<char32_t>(last, a + 25) ^ 0x20);
    return out.empty() ? R"(\p{Cs})" : out;
  }

  CharacterSet classMember(bool negated) {
    char32_t first = read();
    if (first == '\\') {
      if (std::optional<CharacterSet> set = classEscape())
        return *set;
      first = characterEscape();
    }
    char32_t last = first;
    if (peek() == '-' && !isIn(ahead(1), "[]")) {
      read();
      last = accept('\\') ? characterEscape() : read();
      if (last < first)
        reject("a range in brackets runs backwards");
    }
    if (last == endOfPattern)
      reject("a `[` is not closed");
    return {.members = range(first, last, negated)};
  }

  /// What follows a `[`.
  CharacterSet characterClass() {
    descend();
    bool negated = accept('^');
    bool nests = false;
    std::string intersected;
    CharacterSet members;
    while ((members.empty() && intersected.empty()) || !accept(']')) {
      if (accept('[')) {
        nests = true;
        members.add(characterClass());
      } else if (peek() == '&' && ahead(1) == '&') {
        next_ += 2;
        nests = true;
        if (members.empty() || peek() == ']')
          refuse("`&&` with nothing on one side");
        intersected += "(?=" + std::exchange(members, {}).pattern() + ")";
      } else {
        members.add(classMember(negated));
      }
    }
    --depth_;
    if (negated && nests)
      refuse("a class within a negated class, whose meaning depends on the version of Java");
    if (!intersected.empty())
      return {.others = "|" + intersected + members.pattern()};
    return negated ? members.complement() : members;
  }

  std::string_view source_;
  std::u32string pattern_;
  size_t next_ = 0;
  int depth_ = 0;
  Flags flags_;
  bool takesEveryPair_ = false;
  TranslatedPattern result_;
};

} // namespace

TranslatedPattern translatePattern(std::string_view pattern, RegexOptions options) {
  return Translator(pattern, options).run();
}

} // namespace eltc
