#include "frontend/parse/Lexemes.h"

#include <EltLexer.h>
#include <llvm/ADT/StringMap.h>

#include <algorithm>

namespace eltc::parse {
namespace {

/// The lexer caches its moves for ASCII alone, so every other byte reads as U+007F.
class Bytes final : public antlr4::CharStream {
public:
  explicit Bytes(std::string_view text) : text_(text) {}

  size_t LA(ssize_t ahead) override {
    size_t offset = offset_ + ahead - (ahead > 0 ? 1 : 0);
    return offset < text_.size() ? std::min<size_t>(static_cast<uint8_t>(text_[offset]), 0x7F) : EOF;
  }

  void consume() override { ++offset_; }
  ssize_t mark() override { return 0; }
  void release(ssize_t /*marker*/) override {}
  size_t index() override { return offset_; }
  void seek(size_t offset) override { offset_ = offset; }
  size_t size() override { return text_.size(); }
  std::string getSourceName() const override { return {}; }
  std::string getText(const antlr4::misc::Interval &part) override { return toString().substr(part.a, part.length()); }
  std::string toString() const override { return std::string(text_); }

  std::string_view text() const { return text_; }

private:
  std::string_view text_;
  size_t offset_ = 0;
};

/// By kind. A keyword's token is named for it, with `_` after it where C++ has a macro of that name.
std::vector<std::string> allSpellings() {
  Bytes nothing("");
  grammar::EltLexer lexer(&nothing);
  const antlr4::dfa::Vocabulary &vocabulary = lexer.getVocabulary();
  std::vector<std::string> spellings;
  for (size_t kind = 0; kind <= vocabulary.getMaxTokenType(); ++kind)
    spellings.push_back(kind < G::WORD ? llvm::StringRef(vocabulary.getSymbolicName(kind)).rtrim('_').lower()
                                       : llvm::StringRef(vocabulary.getLiteralName(kind)).trim('\'').str());
  return spellings;
}

} // namespace

struct Lexemes::Machine {
  explicit Machine(std::string_view text) : bytes(text), lexer(&bytes) {}

  Bytes bytes;
  grammar::EltLexer lexer;
};

Lexemes::Lexemes(std::string_view text) : machine_(std::make_unique<Machine>(text)) {}
Lexemes::~Lexemes() = default;

Lexemes::Lexeme Lexemes::at(uint32_t offset) {
  auto &[bytes, lexer] = *machine_;
  static const auto keywords = [] {
    llvm::StringMap<size_t> kinds(G::WORD);
    for (size_t kind = antlr4::Token::MIN_USER_TOKEN_TYPE; kind < G::WORD; ++kind)
      kinds[spelling(kind)] = kind;
    return kinds;
  }();

  bytes.seek(offset);
  size_t kind = lexer.getInterpreter<antlr4::atn::LexerATNSimulator>()->match(&bytes, antlr4::Lexer::DEFAULT_MODE);
  auto end = static_cast<uint32_t>(bytes.index());
  if (kind == G::WORD)
    if (auto found = keywords.find(llvm::StringRef(bytes.text()).slice(offset, end).lower()); found != keywords.end())
      kind = found->second;
  return {kind, end};
}

std::string_view spelling(size_t kind) {
  static const std::vector<std::string> spellings = allSpellings();
  return kind < spellings.size() ? spellings[kind] : std::string_view();
}

} // namespace eltc::parse
