#pragma once

#include <string>
#include <vector>

namespace eltc::ir {

/// A string in which `compile --keep` may leave holes for Hive's variables. In a run it has none.
struct Text {
  struct Piece {
    std::string text;
    /// Whether `text` is the name of a variable.
    bool isVariable = false;
    bool operator==(const Piece &) const = default;
  };

  std::vector<Piece> pieces;

  Text() = default;
  Text(std::string plain) : pieces{{std::move(plain)}} {}
  bool operator==(const Text &) const = default;

  void append(Piece piece) {
    if (!piece.isVariable && !pieces.empty() && !pieces.back().isVariable)
      pieces.back().text += piece.text;
    else
      pieces.push_back(std::move(piece));
  }

  bool hasVariables() const { return pieces.size() > 1 || (!pieces.empty() && pieces[0].isVariable); }

  /// The text, with any variable as `${hivevar:name}`. Nothing is quoted.
  std::string str() const {
    std::string result;
    for (const Piece &piece : pieces)
      result += piece.isVariable ? "${hivevar:" + piece.text + "}" : piece.text;
    return result;
  }
};

} // namespace eltc::ir
