#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

// JSON as Hive reads it, through Jackson: whatever follows the first value is ignored, a number has any size, and of
// members with one key the first keeps its place and takes the last one's value.

namespace eltc {

/// A value in a parsed document. Its descendants follow it in memory, in the order of the text.
struct JsonNode {
  enum class Kind : uint8_t { Null, Boolean, Integer, Real, String, Array, Object };

  Kind kind;
  /// Of nodes, this one and its descendants.
  uint32_t size;
  /// A scalar as it is written, but a string without its quotes and escapes.
  std::string_view text;
  /// Of an object's member.
  std::string_view key;

  bool isContainer() const { return kind >= Kind::Array; }

  template <typename Visit> void forEachChild(Visit visit) const {
    for (const JsonNode *child = this + 1; child != this + size; child += child->size)
      visit(*child);
  }

  /// Null unless this is an object with such a member.
  const JsonNode *member(std::string_view wanted) const;
  /// The elements of an array, or the members of an object with each key once.
  std::vector<const JsonNode *> children() const;

  /// A scalar as Java prints it, or a container as JSON. The result may be held in `buffer`.
  std::string_view asText(std::string &buffer) const;
};

class JsonParser {
public:
  /// Whether a string may hold control characters, and a backslash before any character.
  enum class Strings : bool { Strict, Lenient };

  explicit JsonParser(Strings strings) : strings_(strings) {}

  /// Null if the text is not JSON. The nodes last as long as the text, and until the next call.
  const JsonNode *parse(std::string_view text);

private:
  class Pass;

  Strings strings_;
  std::vector<JsonNode> nodes_;
  std::string repaired_;
  std::string unescaped_;
};

/// Without blanks, and with its numbers and escapes spelled anew.
void appendJson(const JsonNode &node, std::string &json);
void appendJsonString(std::string_view text, std::string &json);

} // namespace eltc
