#pragma once

#include "ir/functions/BareNulls.h"
#include "ir/kernels/Utf8.h"

#include <array>

// What the string functions share in taking their arguments.

namespace eltc::strings {

using std::string_view;
using NullableText = std::optional<string_view>;

/// The rule of a table function that makes one row, with a string for each argument after the first.
void oneRowOfStrings(std::span<const Argument> arguments, CallTypes &types);

/// The value of such a function.
template <typename Cell> Value oneRow(size_t columns, Cell cell) {
  Value::Items row;
  for (size_t column = 0; column < columns; ++column) {
    NullableText text = cell(column);
    row.push_back(text ? Value(*text) : Value());
  }
  return Value::Items(1, std::move(row));
}

/// A char with the trailing blanks that Java sees.
inline std::string padded(string_view text, size_t length) {
  return std::string(text).append(length - std::min(length, characterCount(text)), ' ');
}

/// For the functions that read the whole buffer in which another has left a binary, unused bytes and all.
KernelFactory withoutComputedBinaries(KernelFactory kernel);

/// Refuses a result that would exhaust the memory.
void checkResultLength(string_view function, int64_t length);

/// What is made of `Count` neighbouring arguments, such as a pattern: once if they are constant, and otherwise
/// whenever they differ from those of the row before.
template <typename T, size_t Count = 1> class Prepared {
public:
  Prepared(const CallSite &site, size_t first) {
    std::array<string_view, Count> texts;
    for (size_t index = 0; index < Count; ++index) {
      if (site.known(first + index) == nullptr)
        return;
      texts[index] = site.known(first + index)->string();
    }
    std::apply(*this, texts);
    isConstant_ = true;
  }

  template <typename... Texts> T &operator()(Texts... texts) {
    if (!made_ || (!isConstant_ && !std::ranges::equal(madeOf_, std::array{texts...}))) {
      madeOf_ = {std::string(texts)...};
      return made_.emplace(texts...);
    }
    return *made_;
  }

private:
  std::optional<T> made_;
  std::array<std::string, Count> madeOf_;
  bool isConstant_ = false;
};

/// Calls `compute` with the texts in Java's units: as they are if they are ASCII, and otherwise as UTF-16.
template <typename Compute, typename... Texts> auto inJavaUnits(Compute compute, Texts... texts) {
  if ((... && isAscii(texts)))
    return compute(texts...);
  return compute(std::u16string_view(toUtf16(texts))...);
}

/// The same, for a computation of text. The result is a part of the texts, or held in `buffer`.
template <typename Compute, typename... Texts>
string_view textInJavaUnits(std::string &buffer, Compute compute, Texts... texts) {
  if ((... && isAscii(texts)))
    return compute(texts...);
  return buffer = toUtf8(compute(std::u16string_view(toUtf16(texts))...));
}

} // namespace eltc::strings
