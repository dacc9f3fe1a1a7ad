#include "ir/functions/numbers/WideDecimals.h"

#include "ir/kernels/NumberCast.h"

#include <deque>

namespace eltc {

void keepWideDecimals(std::span<const Argument> arguments, CallTypes &types) {
  for (size_t index = 0; index < arguments.size(); ++index)
    if (types.parameters[index].isFloating() && exceedsUdfDecimal(arguments[index].type))
      types.parameters[index] = arguments[index].type;
}

Kernel convertingWideDecimals(const CallSite &site, Type real, Kernel kernel) {
  if (!real.isFloating() || std::ranges::none_of(site.arguments, exceedsUdfDecimal, &Argument::type))
    return kernel;
  return [real, convert = nearestRealKernel(real), kernel = std::move(kernel)](Vectors arguments, Vector &result,
                                                                               size_t rows) {
    std::deque<OwnedVector> storage;
    std::vector<const Vector *> converted(arguments.begin(), arguments.end());
    for (size_t index = 0; index < arguments.size(); ++index) {
      if (exceedsUdfDecimal(arguments[index]->type())) {
        convert(arguments.subspan(index, 1), storage.emplace_back(real, rows), rows);
        converted[index] = &storage.back();
      }
    }
    kernel(converted, result, rows);
  };
}

} // namespace eltc
