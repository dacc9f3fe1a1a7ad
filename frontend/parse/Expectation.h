#pragma once

#include "frontend/parse/Antlr.h"

#include <span>
#include <string>
#include <vector>

namespace eltc::parse {

/// The kinds of token that a rule of the grammar can start with.
const antlr4::misc::IntervalSet &firstTokens(const antlr4::atn::ATN &atn, size_t rule);

/// What the parser would have taken where it stopped.
class Expectation {
public:
  /// From the states in which it looked at that token. Operators that could have continued a value are left out.
  Expectation(const antlr4::atn::ATN &atn, std::span<const size_t> states);

  void addToken(size_t kind) { kinds_.add(static_cast<ssize_t>(kind)); }
  void addRule(size_t rule) { kinds_.addAll(firstTokens(atn_, rule)); }

  bool hasToken(size_t kind) const { return kinds_.contains(kind); }
  bool hasRule(size_t rule) const { return firstTokens(atn_, rule).subtract(kinds_).isEmpty(); }
  bool begins(size_t rule, size_t kind) const { return firstTokens(atn_, rule).contains(kind); }

  /// Such as "`,`, a stage or `}`". Empty if nothing is known.
  std::string words() const;
  /// Those that are expected as keywords, and not as mere names.
  std::vector<std::string> keywords() const;

private:
  const antlr4::atn::ATN &atn_;
  antlr4::misc::IntervalSet kinds_;
};

} // namespace eltc::parse
