#include "frontend/parse/Strings.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/ConvertUTF.h>

#include <array>
#include <utility>

namespace eltc::parse {
namespace {

using llvm::StringRef;

class Decoder {
public:
  /// Without diagnostics, it forgives what Hive forgives.
  Decoder(Span literal, Diagnostics *diagnostics)
      : result_{.span = literal}, rest_(literal.text()), diagnostics_(diagnostics) {}

  ast::String run() {
    readQuoted();
    if (!rest_.empty() && diagnostics_ != nullptr)
      diagnostics_->error("doubled-quote", ahead(-1, 1), "Hive drops both of these quotes")
          .help("a quote inside a string is written `\\{}`", rest_.front());
    while (!rest_.empty())
      readQuoted();
    if (!text_.empty() || result_.pieces.empty())
      result_.pieces.emplace_back(std::move(text_));
    return std::move(result_);
  }

private:
  /// Bytes of the literal, counted from the next one to read.
  Span ahead(int begin, size_t end) const {
    auto here = static_cast<uint32_t>(result_.span.end - rest_.size());
    return {result_.span.file, here + begin, static_cast<uint32_t>(here + end)};
  }

  char take() {
    char next = rest_.front();
    rest_ = rest_.drop_front();
    return next;
  }

  void readQuoted() {
    char quote = take();
    while (rest_.front() != quote) {
      if (rest_.consume_front("\\"))
        readEscape();
      else if (diagnostics_ != nullptr && rest_.starts_with("${"))
        readInsertion(quote);
      else
        text_ += take();
    }
    take();
  }

  void readEscape() {
    using namespace std::string_view_literals;
    constexpr std::string_view letters = "ntrb0Z\\'\";$";
    constexpr std::string_view meanings = "\n\t\r\b\0\x1A\\'\";$"sv;

    if (unsigned code = 0; rest_.size() > 3 && !rest_.take_front(3).getAsInteger(8, code)) {
      if (code <= 0x7F) {
        text_ += static_cast<char>(code);
        rest_ = rest_.drop_front(3);
      } else if (diagnostics_ != nullptr) {
        diagnostics_->error("invalid-escape", ahead(-1, 3), "Hive reads octal escapes only up to `\\177`")
            .help("write `\\u{:04X}`", code);
      }
    } else if (rest_.front() == 'u') {
      readUnicode();
    } else if (size_t known = letters.find(rest_.front()); known != std::string_view::npos) {
      text_ += meanings[known];
      take();
    } else if (rest_.front() == '%' || rest_.front() == '_') {
      text_ += '\\';
    } else if (diagnostics_ != nullptr && rest_.front() == '\n') {
      diagnostics_->error("invalid-escape", ahead(-1, 0), "a backslash does not join lines")
          .help("a string may hold line breaks; `||` joins two strings");
    } else if (diagnostics_ != nullptr) {
      Span escape = ahead(-1, llvm::getNumBytesForUTF8(rest_.front()));
      diagnostics_
          ->error("invalid-escape", escape, "`{}` is no escape: Hive would read `{}`", escape.text(),
                  escape.text().substr(1))
          .help("a backslash is written twice: `\\{}`", escape.text());
    }
  }

  std::optional<llvm::UTF16> takeUnit(StringRef prefix) {
    StringRef rest = rest_;
    llvm::UTF16 unit = 0;
    if (!rest.consume_front(prefix) || rest.size() <= 4 || rest.take_front(4).getAsInteger(16, unit))
      return std::nullopt;
    rest_ = rest.drop_front(4);
    return unit;
  }

  void readUnicode() {
    Span start = ahead(-1, 1);
    std::optional<llvm::UTF16> unit = takeUnit("u");
    if (!unit) {
      if (diagnostics_ != nullptr)
        diagnostics_->error("invalid-escape", start, "`\\u` takes four hexadecimal digits")
            .help("a backslash is written twice: `\\\\u`");
      return;
    }
    llvm::UTF32 point = *unit;
    if (*unit >= 0xD800 && *unit < 0xDC00)
      if (std::optional<llvm::UTF16> low = takeUnit("\\u"); low && *low >= 0xDC00 && *low < 0xE000)
        point = 0x10000 + ((*unit - 0xD800) << 10) + (*low - 0xDC00);
    std::array<char, UNI_MAX_UTF8_BYTES_PER_CODE_POINT> bytes{};
    if (char *end = bytes.data(); llvm::ConvertCodePointToUTF8(point, end))
      text_.append(bytes.data(), end);
    else if (diagnostics_ != nullptr)
      diagnostics_->error("invalid-escape", start.through(ahead(0, 0)), "this is half of a surrogate pair")
          .help("write both halves, or the character itself");
    else
      text_ += '?';
  }

  void readInsertion(char quote) {
    StringRef name = rest_.drop_front(2).take_while([](char c) { return llvm::isAlnum(c) || c == '_'; });
    ast::String::Insertion insertion{{name.lower(), ahead(2, 2 + name.size())}};
    Span opening = ahead(0, 2);
    rest_ = rest_.drop_front(2 + name.size());
    std::string before = std::exchange(text_, {});
    if (rest_.consume_front(":")) {
      while (rest_.front() != quote && rest_.front() != '}')
        rest_.consume_front("\\") ? readEscape() : text_.push_back(take());
      insertion.pattern = std::exchange(text_, {});
    }
    if (!before.empty())
      result_.pieces.emplace_back(std::move(before));
    if (!name.empty() && insertion.pattern != "" && rest_.consume_front("}"))
      result_.pieces.emplace_back(std::move(insertion));
    else
      diagnostics_->error("invalid-insertion", opening, "an insertion is `${{name}}` or `${{name:pattern}}`")
          .help("for the two characters themselves, write `\\${{`");
  }

  ast::String result_;
  StringRef rest_;
  std::string text_;
  Diagnostics *diagnostics_;
};

} // namespace

ast::String jobString(Span literal, Diagnostics &diagnostics) { return Decoder(literal, &diagnostics).run(); }

ast::String hiveString(Span literal) { return Decoder(literal, nullptr).run(); }

} // namespace eltc::parse
