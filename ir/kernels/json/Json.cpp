#include "ir/kernels/json/Json.h"

#include "ir/kernels/NumberText.h"
#include "ir/kernels/Utf8.h"

#include <fmt/format.h>
#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/StringExtras.h>
#include <unicode/utf16.h>

namespace eltc {
namespace {

using Kind = JsonNode::Kind;

constexpr std::string_view escapeLetters = "btnfr\"\\";
constexpr std::string_view escapedBytes = "\b\t\n\f\r\"\\";

// Jackson's limits.
constexpr int deepestNesting = 1000;
constexpr size_t mostDigits = 1000;

bool needsEscape(char byte) { return byte == '"' || byte == '\\' || static_cast<uint8_t>(byte) < ' '; }

} // namespace

/// Each step tells whether the text is well formed so far.
class JsonParser::Pass {
public:
  Pass(JsonParser &parser, std::string_view text) : parser_(parser), next_(text.begin()), end_(text.end()) {}

  bool document() {
    if (!value({}, 0))
      return false;
    Kind kind = parser_.nodes_[0].kind;
    if (kind == Kind::Integer || kind == Kind::Real)
      return next_ == end_ || isBlank(*next_);
    return kind >= Kind::String || next_ == end_ || !(llvm::isAlnum(*next_) || *next_ == '_');
  }

private:
  static bool isBlank(char byte) { return byte == ' ' || byte == '\t' || byte == '\n' || byte == '\r'; }

  bool accept(char wanted) {
    bool found = next_ != end_ && *next_ == wanted;
    next_ += found ? 1 : 0;
    return found;
  }

  bool accept(std::string_view wanted) {
    bool found = std::string_view(next_, end_).starts_with(wanted);
    next_ += found ? wanted.size() : 0;
    return found;
  }

  bool token(char wanted) {
    while (next_ != end_ && *next_ <= ' ' && isBlank(*next_))
      ++next_;
    return accept(wanted);
  }

  bool value(std::string_view key, int depth) {
    size_t index = parser_.nodes_.size();
    JsonNode &node = parser_.nodes_.emplace_back(Kind::String, 1, std::string_view(), key);
    if (token('"'))
      return string(node.text);
    bool isObject = accept('{');
    if (!isObject && !accept('['))
      return bareScalar(node);
    node.kind = isObject ? Kind::Object : Kind::Array;
    if (depth == deepestNesting || !contents(isObject, depth + 1))
      return false;
    parser_.nodes_[index].size = static_cast<uint32_t>(parser_.nodes_.size() - index);
    return true;
  }

  bool contents(bool isObject, int depth) {
    char closing = isObject ? '}' : ']';
    if (token(closing))
      return true;
    do {
      std::string_view key;
      if ((isObject && !(token('"') && string(key) && token(':'))) || !value(key, depth))
        return false;
    } while (token(','));
    return accept(closing);
  }

  bool bareScalar(JsonNode &node) {
    const char *start = next_;
    node.kind = accept("null") ? Kind::Null : accept("true") || accept("false") ? Kind::Boolean : Kind::Integer;
    bool isWellFormed = node.kind != Kind::Integer || number(node.kind);
    node.text = {start, next_};
    return isWellFormed;
  }

  bool number(Kind &kind) {
    size_t count = 0;
    auto digits = [&] {
      const char *start = std::exchange(next_, std::find_if_not(next_, end_, llvm::isDigit));
      count += next_ - start;
      return next_ != start && count <= mostDigits;
    };
    accept('-');
    if (!accept('0') && !digits())
      return false;
    const char *endOfWhole = next_;
    if (accept('.') && !digits())
      return false;
    if (accept('e') || accept('E')) {
      if (!accept('+'))
        accept('-');
      if (!digits())
        return false;
    }
    kind = next_ == endOfWhole ? Kind::Integer : Kind::Real;
    return true;
  }

  /// What follows an opening quote.
  bool string(std::string_view &text) {
    const char *start = next_;
    while (next_ != end_ && !needsEscape(*next_))
      ++next_;
    text = {start, next_};
    return accept('"') || escapedString(text);
  }

  bool escapedString(std::string_view &text) {
    bool isLenient = parser_.strings_ == Strings::Lenient;
    std::string &out = parser_.unescaped_;
    size_t start = out.size();
    out += text;
    while (!accept('"')) {
      bool isEscaped = accept('\\');
      if (next_ == end_)
        return false;
      char byte = *next_++;
      if (isEscaped && byte == 'u') {
        if (!unicodeEscape(out))
          return false;
      } else if (size_t known = isEscaped ? escapeLetters.find(byte) : std::string_view::npos;
                 known != std::string_view::npos) {
        out += escapedBytes[known];
      } else if (isLenient || (isEscaped ? byte == '/' : !needsEscape(byte))) {
        out += byte;
      } else {
        return false;
      }
    }
    text = std::string_view(out).substr(start);
    return true;
  }

  bool unicodeEscape(std::string &out) {
    auto unit = [this](unsigned &code) {
      bool found = end_ - next_ >= 4 && !llvm::StringRef(next_, 4).getAsInteger(16, code);
      next_ += found ? 4 : 0;
      return found;
    };
    unsigned code = 0;
    if (!unit(code))
      return false;
    const char *after = next_;
    if (unsigned trail = 0; U16_IS_LEAD(code) && accept("\\u") && unit(trail) && U16_IS_TRAIL(trail))
      code = U16_GET_SUPPLEMENTARY(code, trail);
    else
      next_ = after;
    appendCharacter(out, code);
    return true;
  }

  JsonParser &parser_;
  const char *next_;
  const char *end_;
};

const JsonNode *JsonParser::parse(std::string_view text) {
  text = validUtf8(text, repaired_);
  nodes_.clear();
  unescaped_.clear();
  // No string grows by being unescaped, so views of this buffer stay valid.
  unescaped_.reserve(text.size());
  return Pass(*this, text).document() ? nodes_.data() : nullptr;
}

const JsonNode *JsonNode::member(std::string_view wanted) const {
  const JsonNode *last = nullptr;
  if (kind == Kind::Object)
    forEachChild([&](const JsonNode &child) { last = child.key == wanted ? &child : last; });
  return last;
}

std::vector<const JsonNode *> JsonNode::children() const {
  std::vector<const JsonNode *> nodes;
  llvm::SmallDenseMap<llvm::StringRef, size_t, 16> placeOfKey;
  forEachChild([&](const JsonNode &child) {
    size_t place = kind == Kind::Object ? placeOfKey.try_emplace(child.key, nodes.size()).first->second : nodes.size();
    (place == nodes.size() ? nodes.emplace_back() : nodes[place]) = &child;
  });
  return nodes;
}

std::string_view JsonNode::asText(std::string &buffer) const {
  if (kind == Kind::Real)
    return buffer = formatDouble(parseReal<double>(text).value_or(0));
  if (!isContainer())
    return kind == Kind::Integer && text == "-0" ? "0" : text;
  buffer.clear();
  appendJson(*this, buffer);
  return buffer;
}

void appendJson(const JsonNode &node, std::string &json) {
  if (!node.isContainer()) {
    std::string buffer;
    std::string_view text = node.asText(buffer);
    if (node.kind == Kind::String || text.ends_with("Infinity"))
      appendJsonString(text, json);
    else
      json += text;
    return;
  }
  bool isObject = node.kind == Kind::Object;
  json += isObject ? '{' : '[';
  std::string_view comma;
  for (const JsonNode *child : node.children()) {
    json += std::exchange(comma, ",");
    if (isObject) {
      appendJsonString(child->key, json);
      json += ':';
    }
    appendJson(*child, json);
  }
  json += isObject ? '}' : ']';
}

void appendJsonString(std::string_view text, std::string &json) {
  json += '"';
  for (char byte : text) {
    if (!needsEscape(byte))
      json += byte;
    else if (size_t known = escapedBytes.find(byte); known != std::string_view::npos)
      json += {'\\', escapeLetters[known]};
    else
      json += fmt::format("\\u{:04X}", int{byte});
  }
  json += '"';
}

} // namespace eltc
