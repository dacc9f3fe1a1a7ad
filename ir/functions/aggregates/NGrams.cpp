#include "ir/functions/aggregates/Aggregates.h"
#include "ir/functions/aggregates/Group.h"
#include "ir/kernels/Utf8.h"
#include "ir/support/Failure.h"

#include <bit>
#include <map>

namespace eltc {
namespace {

using Words = std::vector<std::u16string>;

/// A run of words to look for. The NULLs among them are the gaps, whose words are counted.
using Context = Value::Items;

struct Tally {
  double count = 0;
  size_t firstSeen = 0;
};

using Tallies = std::map<Words, Tally>;

const std::string &wordOf(const Value &word) {
  if (word.isNull())
    throw Failure("an n-gram cannot hold NULL").help("take the NULLs out of the array of words");
  return word.string();
}

void countIn(const Value::Items &sentence, const Context &context, size_t length, Tallies &tallies) {
  for (size_t end = sentence.size(); end >= length; --end) {
    std::span run(&sentence[end - length], length);
    auto isGap = [&](size_t index) { return context.empty() || context[index].isNull(); };
    bool fits = true;
    for (size_t index = 0; index < length; ++index)
      fits = fits && (isGap(index) || context[index] == run[index]);
    Words words;
    for (size_t index = 0; fits && index < length; ++index)
      if (isGap(index))
        words.push_back(toUtf16(wordOf(run[index])));
    if (fits)
      ++tallies.try_emplace(std::move(words), Tally{.firstSeen = tallies.size()}).first->second.count;
  }
}

/// Where Java's hash map of this many n-grams holds these words, which is how Hive breaks a tie for the last place.
size_t slotOf(const Words &words, size_t entries) {
  uint32_t hash = 1;
  for (const std::u16string &word : words) {
    uint32_t wordHash = 0;
    for (char16_t unit : word)
      wordHash = wordHash * 31 + unit;
    hash = hash * 31 + wordHash;
  }
  return (hash ^ hash >> 16) % std::bit_ceil(std::max<size_t>((entries * 4 + 2) / 3, 16));
}

Value mostFrequent(const Tallies &tallies, size_t limit) {
  std::vector<std::tuple<double, size_t, size_t, const Words *>> ranked;
  ranked.reserve(tallies.size());
  for (const auto &[words, tally] : tallies)
    ranked.emplace_back(tally.count, slotOf(words, tallies.size()), tally.firstSeen, &words);
  std::ranges::sort(ranked, std::greater());
  ranked.resize(std::min(limit, ranked.size()));
  std::ranges::sort(ranked, {}, [](const auto &entry) {
    return std::pair<double, const Words &>(-std::get<0>(entry), *std::get<3>(entry));
  });

  Value::Items results;
  for (const auto &[count, slot, firstSeen, words] : ranked) {
    Value::Items texts(words->size());
    std::ranges::transform(*words, texts.begin(), toUtf8);
    results.emplace_back(Value::Items{std::move(texts), count});
  }
  return results.empty() ? Value() : Value(std::move(results));
}

Kernel counting(const CallSite &site, const Context &context, size_t length) {
  size_t limit = atLeast(site.arguments[2], 1, "the number of n-grams");
  if (site.arguments.size() > 3)
    atLeast(site.arguments[3], 1, "the precision");
  return groupKernel(site, [=, isNested = site.type(0).element().is(TypeKind::Array)](const Group &group) {
    Tallies tallies;
    group.forEachRow([&](size_t row) {
      auto text = group[0].get<Value>(row);
      for (const Value &sentence : isNested ? std::span(text.items()) : std::span<const Value>(&text, 1))
        if (!sentence.isNull())
          countIn(sentence.items(), context, length, tallies);
    });
    return mostFrequent(tallies, limit);
  });
}

Kernel plain(const CallSite &site) {
  return counting(site, {}, atLeast(site.arguments[1], 1, "the length of an n-gram"));
}

Kernel inContext(const CallSite &site) {
  const Value *context = site.known(1);
  if (context == nullptr || std::ranges::none_of(context->items(), &Value::isNull))
    throw Failure("the context has no gap").help("mark each word to count with NULL: `array('i', 'like', null)`");
  return counting(site, context->items(), context->items().size());
}

void requireWords(std::span<const Argument> /*arguments*/, CallTypes &types) {
  Type words = Type::array(TypeKind::String);
  if (types.parameters[0] != words && types.parameters[0] != Type::array(words))
    throw Failure("n-grams are counted in arrays of strings, not in {}", types.parameters[0])
        .help("`sentences(text)` makes them");
}

} // namespace

void addNGrams(Registry &registry) {
  registry.add({.name = "ngrams",
                .kind = FunctionKind::Aggregate,
                .doc = "The `k` most frequent runs of `n` words, in arrays of words or of sentences.",
                .overloads = {{"(array words, const int n, const int k, [const int precision]) -> "
                               "array<struct<ngram:array<string>,estfrequency:double>>",
                               plain, requireWords}}});
  registry.add({.name = "context_ngrams",
                .kind = FunctionKind::Aggregate,
                .doc = "The `k` most frequent ways in which the words fill the NULLs of a context.",
                .overloads = {{"(array words, const array<string> context, const int k, [const int precision]) -> "
                               "array<struct<ngram:array<string>,estfrequency:double>>",
                               inContext, requireWords}}});
}

} // namespace eltc
