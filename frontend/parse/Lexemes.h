#pragma once

#include "frontend/parse/Antlr.h"

#include <memory>
#include <string_view>

namespace eltc::parse {

/// Runs the generated lexer over bytes, from any offset.
class Lexemes {
public:
  struct Lexeme {
    size_t kind;
    uint32_t end;
  };

  explicit Lexemes(std::string_view text);
  ~Lexemes();

  /// What starts at `offset`, which is inside the text. Keywords are told from other words.
  Lexeme at(uint32_t offset);

private:
  struct Machine;
  std::unique_ptr<Machine> machine_;
};

/// A keyword or a sign as it is written. Empty for the kinds of token that have many spellings.
std::string_view spelling(size_t kind);

} // namespace eltc::parse
