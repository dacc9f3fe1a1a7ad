#include "test/generator/Shrinking.h"

#include <algorithm>
#include <set>
#include <utility>

namespace eltc::generator {

Tape shrink(Tape tape, const Writer &write, const std::function<bool(const std::string &)> &fails) {
  Choices original(tape);
  size_t length = write(original).size();
  std::set<std::string> tried;
  bool hasShrunk = true;
  auto attempt = [&](Tape candidate) {
    Choices choices(std::move(candidate));
    std::string text = write(choices);
    if (text.size() >= length || !tried.insert(text).second || !fails(text))
      return;
    tape = choices.tape();
    length = text.size();
    hasShrunk = true;
  };
  while (std::exchange(hasShrunk, false)) {
    for (size_t width : {64, 32, 24, 16, 14, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1}) {
      for (size_t start = 0; start + width <= tape.size(); ++start) {
        Tape cut = tape;
        cut.erase(cut.begin() + static_cast<ptrdiff_t>(start), cut.begin() + static_cast<ptrdiff_t>(start + width));
        attempt(cut);
        // A choice that made room for what is cut is better taken back with it.
        if (start > 0 && cut[start - 1] != 0) {
          cut[start - 1] = 0;
          attempt(cut);
        }
      }
    }
    for (size_t position = 0; position < tape.size(); ++position) {
      Tape lowered = tape;
      lowered[position] = 0;
      attempt(lowered);
    }
  }
  return tape;
}

} // namespace eltc::generator
