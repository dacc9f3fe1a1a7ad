#include "frontend/parse/Mistakes.h"

#include "frontend/parse/Lexemes.h"

#include <algorithm>

namespace eltc::parse {

void reportMistake(const Mistake &mistake, Diagnostics &diagnostics) {
  if (mistake.found.isEnd())
    diagnostics.error("syntax", mistake.found.span, "the file ends too early");
  else
    diagnostics.error("syntax", mistake.found.span, "`{}` cannot stand here", mistake.found.text());
}

void reportUnclosed(const Mistake &mistake, const Token &opener, Diagnostics &diagnostics) {
  diagnostics.error("unclosed-bracket", opener.span, "this `{}` is never closed", opener.text())
      .note(mistake.tokens[mistake.found.index - 1].span, "`{}` belongs after this", spelling(opener.kind + 1));
}

const Token *openBefore(const TokenCursor &tokens, const Token &statement, size_t index) {
  while (index-- > statement.index) {
    if (tokens[index].opens())
      return &tokens[index];
    if (tokens[index].closes() && tokens[index].partner)
      index = *tokens[index].partner;
  }
  return nullptr;
}

bool followsBlankLine(const TokenCursor &tokens, const Token &token) {
  Span gap{token.span.file, tokens[token.index - 1].span.end, token.span.begin};
  return std::ranges::count(gap.text(), '\n') > 1;
}

bool wantsOperand(const Token &token) {
  return (token.kind >= G::EQUAL && token.kind <= G::BANG && !token.is(G::STAR)) ||
         token.is(G::COMMA, G::AND, G::OR, G::NOT, G::WHERE, G::ON, G::BY, G::SELECT, G::FROM, G::JOIN, G::LET, G::AS);
}

bool isInTest(const antlr4::ParserRuleContext *node) {
  while (node != nullptr && node->getRuleIndex() != G::RuleTest)
    node = static_cast<const antlr4::ParserRuleContext *>(node->parent);
  return node != nullptr;
}

} // namespace eltc::parse
