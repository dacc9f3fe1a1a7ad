#pragma once

#include "frontend/parse/Expectation.h"
#include "frontend/parse/TokenCursor.h"

namespace eltc::parse {

/// Where the parser could not go on.
struct Mistake {
  const TokenCursor &tokens;
  Language language;
  /// The first token of the statement.
  const Token &statement;
  const Token &found;
  /// The innermost rule that was being read, or else the last that was.
  const antlr4::ParserRuleContext *node;
  Expectation expected;

  /// Counted from `found`.
  const Token &at(int distance) const { return tokens[found.index + distance]; }
  /// The innermost rule of this kind around the mistake, or null.
  const antlr4::ParserRuleContext *within(size_t rule) const;
  /// The innermost bracket that is open, or null.
  const Token *bracket() const { return tokens.openBefore(found.index, statement); }
};

/// Says what is wrong in the user's terms, and how to fix it.
void reportMistake(const Mistake &mistake, Diagnostics &diagnostics);

void reportUnclosed(const Mistake &mistake, const Token &opener, Diagnostics &diagnostics);

/// If the mistake is SQL that the language says in another way, reports it with that way.
bool reportSqlHabit(const Mistake &mistake, Diagnostics &diagnostics);

} // namespace eltc::parse
