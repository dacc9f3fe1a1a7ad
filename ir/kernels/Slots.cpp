#include "ir/kernels/Slots.h"

namespace eltc {

void inheritNulls(Vectors arguments, Vector &result, size_t rows) {
  for (const Vector *argument : arguments)
    result.addNullsOf(*argument, rows);
}

void copyArgument(Vectors arguments, Vector &result, size_t rows) {
  for (size_t row = 0; row < rows; ++row)
    result.set(row, arguments[0]->get<Value>(row));
}

} // namespace eltc
