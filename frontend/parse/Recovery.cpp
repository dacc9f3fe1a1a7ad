#include "frontend/parse/Recovery.h"

#include <algorithm>

namespace eltc::parse {
namespace {

using Node = antlr4::ParserRuleContext;

/// Of parentheses, calls, cases, types and pipelines, one inside the other.
constexpr size_t deepestNesting = 100;

Node *parentOf(const Node *node) { return static_cast<Node *>(node->parent); }

bool isRule(const Node *node, auto... rules) { return ((node->getRuleIndex() == static_cast<size_t>(rules)) || ...); }

bool isNested(const Node *node) { return isRule(node, G::RulePrimary, G::RuleType, G::RuleQuery, G::RuleStages); }

bool isItem(const Node *node) {
  return isRule(node, G::RuleTableElement, G::RuleHbaseColumn, G::RuleMappingItem, G::RuleSelectItem, G::RuleItem) ||
         (isRule(node, G::RuleAssignment) && isRule(parentOf(node), G::RuleAssignments));
}

void markBroken(Node *node) {
  while (!isRule(node, G::RuleStage) && node->parent != nullptr)
    node = parentOf(node);
  node->exception = std::make_exception_ptr(antlr4::ParseCancellationException());
}

} // namespace

void Recovery::beginStatement() {
  statement_ = &tokens_.current();
  error_.reset();
  abandonsStatement_ = false;
}

void Recovery::endStatement(Node *statement) {
  const Token &next = tokens_.current();
  if (next.isEnd() || next.is(G::SEMICOLON) || beginsStatement(next) || isBoundary(next))
    return;
  report(next.index, statement);
  markBroken(statement);
  skip(statement, statement->getRuleIndex());
  statement->stop = tokens_.LT(-1);
}

bool Recovery::begins(size_t rule, const Token &token) const {
  const antlr4::atn::ATN &atn = parser_.getATN();
  return !token.isEnd() && atn.nextTokens(atn.ruleToStartState[rule]).contains(token.kind);
}

bool Recovery::beginsStatement(const Token &token) const {
  return begins(language_ == Language::Job ? G::RuleStatement : G::RuleDdlStatement, token);
}

/// Whether a token's place says that it starts a new statement, however badly the one before has gone.
bool Recovery::isBoundary(const Token &token) const {
  if (token.isEnd())
    return true;
  if (token.index <= statement_->index || !token.indent || *token.indent > statement_->indent.value_or(0))
    return false;
  return beginsStatement(token) || tokens_[token.index - 1].is(G::SEMICOLON) ||
         (token.isWord() && followsBlankLine(tokens_, token) && unclosedBefore(token.index) == nullptr &&
          openBefore(tokens_, *statement_, token.index) == nullptr);
}

/// The parser calls this before each choice.
void Recovery::sync(antlr4::Parser * /*parser*/) {
  Node *node = parser_.getContext();
  if (tokens_.index() != std::exchange(choicesIndex_, tokens_.index()))
    choices_.clear();
  choices_.push_back(parser_.getState());

  size_t rule = node->getRuleIndex();
  if (rule == G::RuleStages || rule == G::RuleTestLines)
    skipStrays(node);
  else if (node->children.empty() &&
           (rule == G::RulePrimary || rule == G::RuleType || rule == G::RuleRelation || rule == G::RuleStage))
    limitDepth(node);
}

void Recovery::limitDepth(Node *node) {
  size_t depth = 0;
  for (const Node *outer = node; outer != nullptr; outer = parentOf(outer))
    depth += isNested(outer) ? 1 : 0;
  if (depth <= deepestNesting)
    return;
  diagnostics_.error("too-deep", tokens_.current().span, "this is nested more than {} levels deep", deepestNesting)
      .help("name some of the inner parts, with `let` or `view`");
  error_ = tokens_.index();
  isUnwinding_ = abandonsStatement_ = true;
  throw antlr4::InputMismatchException(&parser_);
}

/// A list of stages, or of a test's lines, would just end at a token that starts none.
void Recovery::skipStrays(Node *list) {
  size_t rule = isRule(list, G::RuleStages) ? G::RuleStage : G::RuleTestLine;
  const Token &next = tokens_.current();
  if ((next.closes() && next.partner) || begins(rule, next) || isBoundary(next))
    return;
  Node *last = list->children.empty() ? list : static_cast<Node *>(list->children.back());
  report(next.index, last);
  markBroken(last);
  if (abandonsStatement_) {
    isUnwinding_ = true;
    throw antlr4::InputMismatchException(&parser_);
  }
  skip(last, rule);
}

void Recovery::reportError(antlr4::Parser * /*parser*/, const antlr4::RecognitionException &error) {
  if (std::exchange(isUnwinding_, true))
    return;
  choices_.push_back(parser_.getState());
  report(error.getOffendingToken()->getTokenIndex(), parser_.getContext());
}

void Recovery::recover(antlr4::Parser * /*parser*/, std::exception_ptr error) {
  Node *node = parser_.getContext();
  bool goesOn = isItem(node) || isRule(node, G::RuleStage, G::RuleTestLine) ||
                (isRule(node, G::RuleInput) && isRule(parentOf(node), G::RuleQuery));
  if (node->parent != nullptr && (abandonsStatement_ || !goesOn))
    std::rethrow_exception(error);
  isUnwinding_ = false;
  markBroken(node);
  skip(node, node->getRuleIndex());
}

void Recovery::report(size_t index, Node *node) {
  bool isEcho = (error_ && index <= quietUpTo_) || tokens_[index].is(G::BROKEN);
  size_t place = isEcho ? index : truePlace(index);
  const Token &found = tokens_[place];
  const Token *opener = unclosedBefore(place);
  bool endsBracket = opener != nullptr && (isBoundary(found) || (found.closes() && found.partner) ||
                                           (!opener->is(G::OPEN_BRACE) && found.indent && begins(G::RuleStage, found)));
  // An earlier error may have swallowed the bracket.
  isEcho |= endsBracket && error_ && *error_ > opener->index;

  Mistake mistake{tokens_, language_, *statement_, found, tokens_[index], node, parser_.getATN(), choices_};
  if (choicesIndex_ != index)
    mistake.choices = mistake.choices.last(std::min<size_t>(1, choices_.size()));
  if (!isEcho && endsBracket)
    reportUnclosed(mistake, *opener, diagnostics_);
  else if (!isEcho)
    reportMistake(mistake, diagnostics_);
  abandonsStatement_ |= endsBracket && isBoundary(found);
  error_ = place;
  quietUpTo_ = place;
}

/// Many keywords are names too, so the parser may have taken the start of a new statement or stage for the missing
/// end of the one before.
size_t Recovery::truePlace(size_t index) const {
  for (size_t back = 1; back <= 3 && index > std::max<size_t>(statement_->index, quietUpTo_) + back; ++back)
    if (const Token &token = tokens_[index - back];
        isBoundary(token) && !token.is(G::CREATE) && (unclosedBefore(token.index) != nullptr || back == 1))
      return token.index;
  const Token &previous = tokens_[index - 1];
  bool wasName = index > statement_->index + 1 && previous.indent && begins(G::RuleStage, previous) &&
                 begins(G::RuleName, previous) && wantsOperand(tokens_[index - 2]) && !tokens_[index].is(G::EQUAL);
  return wasName ? index - 1 : index;
}

const Token *Recovery::unclosedBefore(size_t index) const {
  const Token *opener = openBefore(tokens_, *statement_, index);
  return opener != nullptr && !opener->partner ? opener : nullptr;
}

/// Moves past the last error, to where the next of `rule` can start or the bracket around `node` ends.
void Recovery::skip(const Node *node, size_t rule) {
  bool isStatement = node->parent == nullptr;
  bool isInList = !isStatement && rule != G::RuleStage && rule != G::RuleTestLine && rule != G::RuleInput;
  size_t first = node->start->getTokenIndex();
  size_t index = first;
  for (int angles = 0; !tokens_[index].isEnd(); ++index) {
    const Token &token = tokens_[index];
    if (index >= *error_) {
      bool isFresh = index > first || isInList;
      if (isFresh && (isBoundary(token) || (isStatement && token.is(G::SEMICOLON))))
        break;
      if (!isStatement && token.closes() && token.partner)
        break;
      if (isInList && token.is(G::COMMA) && angles <= 0)
        break;
      bool startsLine = isFresh && token.indent && !isStatement && !tokens_[index + 1].is(G::EQUAL);
      if (startsLine && begins(isInTest(node) ? G::RuleTestLine : G::RuleStage, token) && rule != G::RuleTableElement &&
          rule != G::RuleHbaseColumn)
        break;
    }
    if (rule == G::RuleTableElement || rule == G::RuleHbaseColumn)
      angles += token.is(G::LESS) ? 1 : token.is(G::GREATER) ? -1 : 0;
    if (token.opens() && token.partner)
      index = *token.partner;
  }
  tokens_.seek(index);
  quietUpTo_ = index;
}

} // namespace eltc::parse
