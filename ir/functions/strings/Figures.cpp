#include "ir/functions/strings/Figures.h"

#include "ir/kernels/NumberText.h"

#include <fmt/format.h>

namespace eltc::strings {
namespace {

Decimal printedFor(double number) {
  Digits printed = javaDigits(number);
  return {printed.significand, -printed.exponent};
}

} // namespace

Figures::Figures(double number) : Figures(printedFor(number)) {}

Figures::Figures(Decimal number)
    : digits(fmt::to_string(number.unscaled < 0 ? -number.unscaled : number.unscaled)), point(count() - number.scale) {
  dropZeros();
}

void Figures::round(int kept, bool tieGoesUp) {
  if (kept >= count())
    return;
  bool isTie = kept + 1 == count() && digit(kept) == '5';
  bool goesUp = isTie ? tieGoesUp : digit(kept) >= '5';
  digits.resize(std::max(kept, 0));
  if (!goesUp) {
    dropZeros();
    return;
  }
  digits.resize(digits.find_last_not_of('9') + 1);
  if (digits.empty()) {
    digits = "0";
    ++point;
  }
  ++digits.back();
}

std::string Figures::between(int first, int last) const {
  std::string text;
  for (int place = first; place < last; ++place)
    text += digit(place);
  return text;
}

void Figures::dropZeros() {
  digits.resize(digits.find_last_not_of('0') + 1);
  if (digits.empty())
    point = 1;
}

void groupDigits(std::string &text, size_t end, size_t groupSize) {
  for (; end > groupSize; end -= groupSize)
    text.insert(end - groupSize, ",");
}

} // namespace eltc::strings
