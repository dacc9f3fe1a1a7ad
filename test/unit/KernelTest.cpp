#include "ir/kernels/Kernel.h"

#include <gtest/gtest.h>

#include <random>

namespace eltc {
namespace {

TEST(RowKernel, SkipsExactlyTheRowsWithANullArgument) {
  std::mt19937 random(7);
  for (size_t rows : {0, 1, 63, 64, 65, 130, 2048}) {
    for (unsigned percentNull : {0, 5, 50, 99, 100}) {
      OwnedVector left(TypeKind::Int, rows), right(TypeKind::Int, rows), result(TypeKind::Int, rows);
      for (size_t row = 0; row < rows; ++row)
        for (OwnedVector *argument : {&left, &right})
          argument->set(row, random() % 100 < percentNull ? Value() : Value(static_cast<int32_t>(row)));

      size_t calls = 0;
      const Vector *arguments[] = {&left, &right};
      rowKernel([&](int32_t a, int32_t b) {
        ++calls;
        return a % 7 == 0 ? std::nullopt : std::optional(a + b);
      })(arguments, result, rows);

      size_t complete = 0;
      for (size_t row = 0; row < rows; ++row) {
        bool isComplete = !left.isNull(row) && !right.isNull(row);
        complete += isComplete ? 1 : 0;
        EXPECT_EQ(result.get<Value>(row), isComplete && row % 7 != 0 ? Value(static_cast<int32_t>(2 * row)) : Value());
      }
      EXPECT_EQ(calls, complete);
    }
  }
}

TEST(RowKernel, MakesTheFieldsOfANullStructNull) {
  OwnedVector argument(TypeKind::Int, 1, Value()), result(Type::structOf({{"a", TypeKind::Int}}), 1);
  const Vector *arguments[] = {&argument};
  rowKernel([](int32_t a) { return Value::Items{a}; })(arguments, result, 1);
  EXPECT_TRUE(result.isNull(0));
  EXPECT_TRUE(result.child(0).isNull(0));
}

} // namespace
} // namespace eltc
