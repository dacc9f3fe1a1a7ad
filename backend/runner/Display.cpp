#include "backend/runner/Display.h"

#include <fmt/format.h>
#include <llvm/Support/ConvertUTF.h>
#include <llvm/Support/Unicode.h>

namespace eltc::runner {
namespace {

std::string escape(llvm::UTF32 character) {
  switch (character) {
  case '\n':
    return "\\n";
  case '\r':
    return "\\r";
  case '\t':
    return "\\t";
  default:
    return fmt::format("\\u{{{:x}}}", character);
  }
}

} // namespace

Displayed display(std::string_view text) {
  Displayed shown;
  const auto *next = reinterpret_cast<const llvm::UTF8 *>(text.data());
  for (const llvm::UTF8 *end = next + text.size(); next != end;) {
    const llvm::UTF8 *start = next;
    llvm::UTF32 character = 0;
    bool isValid = llvm::convertUTF8Sequence(&next, end, &character, llvm::strictConversion) == llvm::conversionOK;
    if (!isValid)
      next = start + 1;
    std::string_view bytes(reinterpret_cast<const char *>(start), next - start);
    if (int width = isValid ? llvm::sys::unicode::columnWidthUTF8(bytes) : -1; width >= 0) {
      shown.text += bytes;
      shown.width += width;
    } else {
      std::string escaped = isValid ? escape(character) : fmt::format("\\x{:02x}", *start);
      shown.text += escaped;
      shown.width += escaped.size();
    }
  }
  return shown;
}

std::string counted(size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

} // namespace eltc::runner
