#include "ir/functions/strings/Arguments.h"
#include "ir/functions/strings/Strings.h"
#include "ir/kernels/regex/Regex.h"
#include "ir/support/Failure.h"

#include <fmt/ranges.h>
#include <llvm/ADT/StringRef.h>
#include <unicode/uchar.h>

// Java breaks text by rules that are older than Unicode's and differ from them, so ICU's iterators do not serve.

namespace eltc::strings {
namespace {

std::string sentenceRule() {
  auto space = R"([\t\r\f\n\u2028\p{Zs}])";
  auto closing = R"(\p{Pe}\p{Pf}"')";
  auto period = R"(.\uFF0E)";
  auto exclamation = R"(!?\u3002\uFF01\uFF1F)";
  auto signs = fmt::format(R"((?:["']|[^\p{{L}}\p{{N}}\p{{Z}}\t\r\f\n,{}{}{}])+)", closing, period, exclamation);
  auto afterPeriod = fmt::format("[{}{}]*+", period, closing);
  auto onlySigns = fmt::format(R"({}{}*+{}\z)", afterPeriod, space, signs);
  std::string endings[] = {
      fmt::format(R"([{0}][{0}{1}{2}]*{3}*\u2029?)", exclamation, period, closing, space),
      fmt::format(R"([{0}]{1}(?:{2}+(?=[\p{{L}}&&\P{{Ll}}])|{2}{2}+(?=\p{{L}})|{2}*+(?={3}\p{{L}})))", period,
                  afterPeriod, space, signs),
      fmt::format(R"([\u0964\u0965]{}*|\u2029|\z)", space),
      // Where only signs follow the last period, Java makes a sentence of the period alone.
      fmt::format("[^{0}](?=[{0}]{1})|[{0}](?={1})", period, onlySigns),
  };
  return fmt::format("(?s).*?(?:{})", fmt::join(endings, "|"));
}

std::string wordRule() {
  auto kanji = R"(\u3005\u4E00-\u9FA5\uF900-\uFA2D)";
  auto katakana = R"(\u30A1-\u30FA\u30FD\u30FE\u3099-\u309C\u30FB\u30FC)";
  auto hiragana = R"(\u3041-\u3094\u309D\u309E\u3099-\u309C\u30FB\u30FC)";
  auto marks = R"([\p{Mn}\p{Me}\p{Cf}]*)";
  auto letters = fmt::format(R"((?:[\p{{L}}\p{{Mc}}&&[^{}{}{}]]{})+)", kanji, katakana, hiragana, marks);
  auto digits = fmt::format(R"((?:\p{{N}}{})+)", marks);
  auto word = fmt::format(R"({0}(?:[\p{{Pd}}\p{{Pc}}\u2027"'.]{0})*[\u0964\u0965]?)", letters);
  auto number = fmt::format(R"({0}(?:["',\u066B.]{0})*)", digits);
  auto numbers = fmt::format(R"((?:{0}{1})*(?:{0}[%&\u00A2\u066A\u2030\u2031]?)?)", number, word);
  return fmt::format(R"((?s)(?:{0}|[\p{{Sc}}#.&&[^\u00A2]]|(?=\p{{N}})){1}|[{2}]+|[{3}]+|[{4}]+|.{5})", word, numbers,
                     katakana, hiragana, kanji, marks);
}

bool isWord(string_view piece) {
  return !startsPair(piece[0]) && u_isalnum(static_cast<UChar32>(takeCharacter(piece))) != 0;
}

Kernel sentences(const CallSite & /*site*/) {
  return rowKernel([sentence = Regex(sentenceRule()), piece = Regex(wordRule()),
                    repaired = std::string()](string_view text, Rest locale) mutable {
    if (locale.size() > 0 && !locale.isNull(0) && llvm::StringRef(locale.get<string_view>(0)).equals_insensitive("th"))
      throw Failure("a local run cannot find the words of Thai, which takes Java's dictionary").onlyLocally();
    Value::Items all;
    for (bool more = sentence.find(validUtf8(text, repaired)); more && !sentence.match().empty();
         more = sentence.findNext()) {
      Value::Items words;
      for (bool found = piece.find(sentence.match()); found; found = piece.findNext())
        if (isWord(piece.match()))
          words.emplace_back(piece.match());
      all.emplace_back(std::move(words));
    }
    return all;
  });
}

} // namespace

void addSentences(Registry &registry) {
  registry.beginFamily("Natural language");
  registry.add({.name = "sentences",
                .doc = "The words of each sentence.",
                .overloads = {{"(scalar as string s, [scalar as string language], [scalar as string country]) -> "
                               "array<array<string>>",
                               sentences}}});
}

} // namespace eltc::strings
