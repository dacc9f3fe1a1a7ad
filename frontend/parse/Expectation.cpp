#include "frontend/parse/Expectation.h"

#include "frontend/parse/Lexemes.h"

#include <fmt/ranges.h>
#include <llvm/ADT/STLExtras.h>

#include <array>

namespace eltc::parse {
namespace {

/// Whether all that a rule offers, once it is whole, is more of the same.
bool onlyContinues(size_t rule) {
  return (rule >= G::RuleExpression && rule <= G::RulePrimary) ||
         llvm::is_contained<size_t>({G::RuleIntervalUnit, G::RuleCall, G::RuleType, G::RuleQualifiedName,
                                     G::RuleSortKey, G::RuleColumnPath, G::RuleSelectItem, G::RuleItem, G::RuleStar,
                                     G::RuleRelation, G::RuleInput, G::RuleColumnConstraint, G::RuleTableConstraint},
                                    rule);
}

constexpr auto phrases = std::to_array<std::pair<size_t, std::string_view>>({
    {G::RulePrimary, "an expression"},
    {G::RulePlainName, "a name"},
    {G::RuleType, "a type"},
    {G::RuleIntervalUnit, "a unit such as `day`"},
    {G::RuleColumnClause, "a clause of the column"},
    {G::RuleTableClause, "a clause of the table"},
    {G::RuleStage, "a stage"},
    {G::RuleOutput, "an output"},
    {G::RuleStatement, "a declaration"},
    {G::RuleStep, "a step"},
});

std::string wordsFor(size_t kind) {
  switch (kind) {
  case G::STRING:
    return "a string";
  case G::NUMBER:
    return "a number";
  case G::PARAMETER:
    return "a parameter";
  case G::WORD:
    return "a name";
  default:
    return fmt::format("`{}`", spelling(kind));
  }
}

} // namespace

const antlr4::misc::IntervalSet &firstTokens(const antlr4::atn::ATN &atn, size_t rule) {
  return atn.nextTokens(atn.ruleToStartState[rule]);
}

Expectation::Expectation(const antlr4::atn::ATN &atn, std::span<const size_t> states) : atn_(atn) {
  for (size_t number : states) {
    antlr4::atn::ATNState *state = atn.states[number];
    if (number == states.back() || !onlyContinues(state->ruleIndex))
      kinds_.addAll(atn.nextTokens(state));
  }
  kinds_.remove(antlr4::Token::EPSILON);
}

std::string Expectation::words() const {
  antlr4::misc::IntervalSet left = kinds_;
  std::vector<std::string> parts;
  for (auto [rule, phrase] : phrases) {
    if (!hasRule(rule) || firstTokens(atn_, rule).And(left).size() < 2)
      continue;
    parts.emplace_back(phrase);
    if (rule == G::RuleStatement)
      parts.emplace_back("a step");
    left = left.subtract(firstTokens(atn_, rule));
    if (rule == G::RulePrimary || rule == G::RulePlainName)
      left = left.subtract(firstTokens(atn_, rule == G::RulePrimary ? G::RuleExpression : G::RuleName));
  }
  if (hasRule(G::RuleTableElement))
    return "a column";
  // What continues comes first, and what ends comes last.
  std::vector<std::string> all;
  for (ssize_t kind : left.toList())
    (kind == G::CLOSE_PAREN || kind == G::CLOSE_BRACKET || kind == G::CLOSE_BRACE ? parts : all)
        .push_back(wordsFor(kind));
  llvm::append_range(all, parts);
  constexpr size_t mostToList = 12;
  if (all.size() < 2 || all.size() > mostToList)
    return all.size() == 1 ? all[0] : "";
  return fmt::format("{} or {}", fmt::join(llvm::drop_end(all), ", "), all.back());
}

std::vector<std::string> Expectation::keywords() const {
  std::vector<std::string> words;
  for (ssize_t kind :
       (hasRule(G::RulePlainName) ? kinds_.subtract(firstTokens(atn_, G::RulePlainName)) : kinds_).toList())
    if (kind > 0 && kind < G::WORD)
      words.emplace_back(spelling(kind));
  return words;
}

} // namespace eltc::parse
