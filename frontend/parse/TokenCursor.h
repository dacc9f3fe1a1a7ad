#pragma once

#include "frontend/parse/Scanner.h"

#include <algorithm>
#include <span>

namespace eltc::parse {

/// Feeds the scanner's tokens to the generated parser.
class TokenCursor final : public antlr4::TokenStream {
public:
  explicit TokenCursor(std::span<Token> tokens) : tokens_(tokens) {}

  /// Beyond either end, the end of the file.
  Token &operator[](size_t index) const { return tokens_[std::min(index, tokens_.size() - 1)]; }
  Token &current() const { return (*this)[index_]; }

  /// The innermost bracket of a statement that is open just before the token at `index`, or null.
  const Token *openBefore(size_t index, const Token &statement) const {
    while (index-- > statement.index) {
      if (tokens_[index].opens())
        return &tokens_[index];
      if (tokens_[index].closes())
        index = tokens_[index].partner.value_or(index);
    }
    return nullptr;
  }

  Token *LT(ssize_t ahead) override { return &(*this)[index_ + ahead - (ahead > 0 ? 1 : 0)]; }
  size_t LA(ssize_t ahead) override { return LT(ahead)->kind; }
  Token *get(size_t index) const override { return &(*this)[index]; }
  void consume() override { ++index_; }
  ssize_t mark() override { return 0; }
  void release(ssize_t /*marker*/) override {}
  size_t index() override { return index_; }
  void seek(size_t index) override { index_ = index; }
  size_t size() override { return tokens_.size(); }

  // These serve ANTLR's own messages, which nobody sees.
  std::string getSourceName() const override { return {}; }
  antlr4::TokenSource *getTokenSource() const override { return nullptr; }
  std::string getText() override { return {}; }
  std::string getText(const antlr4::misc::Interval & /*part*/) override { return {}; }
  std::string getText(antlr4::RuleContext * /*node*/) override { return {}; }
  std::string getText(antlr4::Token * /*first*/, antlr4::Token * /*last*/) override { return {}; }

private:
  std::span<Token> tokens_;
  size_t index_ = 0;
};

inline const Token &tokenOf(const antlr4::Token *token) { return *static_cast<const Token *>(token); }

} // namespace eltc::parse
