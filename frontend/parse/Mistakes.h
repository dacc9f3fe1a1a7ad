#pragma once

#include "frontend/parse/TokenCursor.h"

#include <span>

namespace eltc::parse {

/// Where the parser could not go on.
struct Mistake {
  const TokenCursor &tokens;
  Language language;
  /// The first token of the statement.
  const Token &statement;
  const Token &found;
  /// Where the parser noticed: `found`, or a little after it if that passed for a name.
  const Token &noticed;
  /// The innermost rule that was being read, or else the last that was.
  const antlr4::ParserRuleContext *node;
  const antlr4::atn::ATN &atn;
  /// The states in which the parser looked at `noticed`.
  std::span<const size_t> choices;
};

/// Says what is wrong in the user's terms, and how to fix it.
void reportMistake(const Mistake &mistake, Diagnostics &diagnostics);

void reportUnclosed(const Mistake &mistake, const Token &opener, Diagnostics &diagnostics);

/// The innermost bracket of the statement that is open just before the token at `index`, or null.
const Token *openBefore(const TokenCursor &tokens, const Token &statement, size_t index);

bool followsBlankLine(const TokenCursor &tokens, const Token &token);

/// Whether a value or a name must come after this token.
bool wantsOperand(const Token &token);

bool isInTest(const antlr4::ParserRuleContext *node);

} // namespace eltc::parse
