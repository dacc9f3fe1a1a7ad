// The kernels take short cuts for common types and values. Each must give what the general arithmetic gives.

#include "ir/functions/BuiltIns.h"
#include "ir/functions/Signature.h"
#include "ir/kernels/Cast.h"
#include "ir/kernels/Decimal.h"

#include <gtest/gtest.h>

#include <deque>
#include <random>

namespace eltc {
namespace {

struct Typed {
  Value value;
  Type type;
};

Value orNull(std::optional<Decimal> number) { return number ? Value(*number) : Value(); }

class Numbers : public testing::Test {
protected:
  static constexpr int rounds = 3000;

  Numbers() { addBuiltInFunctions(registry_); }

  Typed call(std::string_view name, const std::vector<Typed> &given) {
    std::vector<Argument> arguments;
    arguments.reserve(given.size());
    for (const Typed &argument : given)
      arguments.push_back({argument.type, &argument.value});
    auto [overload, types] = resolve(registry_.builtIn(name), arguments);
    std::deque<OwnedVector> storage;
    std::vector<const Vector *> vectors;
    for (size_t index = 0; index < given.size(); ++index) {
      EXPECT_EQ(types.parameters[index], given[index].type);
      vectors.push_back(&storage.emplace_back(given[index].type, 1, given[index].value));
    }
    OwnedVector result(types.result, 1);
    overload->kernel({arguments, types.result, session_})(vectors, result, 1);
    return {result.get<Value>(0), types.result};
  }

  int between(int low, int high) { return std::uniform_int_distribution(low, high)(random_); }

  /// Rich in the digits that make ties and carries.
  Typed decimal(int mostDigits) {
    int precision = between(1, mostDigits);
    Decimal number{0, between(0, precision)};
    for (int count = between(0, 1) == 0 ? precision : between(0, precision); count > 0; --count)
      number.unscaled = number.unscaled * 10 + ("00055999123467"[between(0, 13)] - '0');
    number.unscaled *= between(0, 1) == 0 ? 1 : -1;
    return {number, Type::decimal(precision, number.scale)};
  }

  static std::string text(const Typed &number) {
    return fmt::format("{} {}", formatDecimal(number.value.decimal()), number.type);
  }

  Registry registry_;
  Session session_;
  std::mt19937 random_{11};
};

TEST_F(Numbers, DecimalOperatorsRoundTheExactResult) {
  using Exact = std::optional<Decimal> (*)(Decimal, Decimal);
  Exact subtract = [](Decimal left, Decimal right) { return addDecimals(left, {-right.unscaled, right.scale}); };
  std::pair<std::string_view, Exact> operators[] = {
      {"+", addDecimals}, {"-", subtract}, {"*", multiplyDecimals}, {"/", divideDecimals}, {"%", decimalRemainder}};
  for (int round = 0; round < rounds; ++round) {
    Typed left = decimal(round % 2 == 0 ? 20 : 38), right = decimal(round % 3 == 0 ? 38 : 20);
    for (auto [name, exact] : operators) {
      Typed result = call(name, {left, right});
      ASSERT_EQ(result.value, orNull(fitDecimal(exact(left.value.decimal(), right.value.decimal()), result.type)))
          << text(left) << ' ' << name << ' ' << text(right);
    }
  }
}

TEST_F(Numbers, ADoubleRoundsAsTheDecimalThatItPrints) {
  for (int round = 0; round < rounds; ++round) {
    Typed exact = decimal(15);
    Typed real{castValue(exact.value, exact.type, TypeKind::Double, session_), TypeKind::Double};
    Typed places{between(-3, exact.type.scale() + 1), TypeKind::BigInt};
    for (auto [name, mode] : {std::pair("round", Rounding::HalfUp), std::pair("bround", Rounding::HalfEven)}) {
      std::optional<Decimal> expected =
          roundDecimal(exact.value.decimal(), static_cast<int>(places.value.integer()), mode);
      Typed rounded = call(name, {exact, places});
      ASSERT_EQ(rounded.value, orNull(fitDecimal(expected, rounded.type))) << name << ' ' << text(exact);
      ASSERT_EQ(call(name, {real, places}).value, Value(decimalToDouble(expected.value_or(Decimal()))))
          << name << ' ' << text(exact);
    }
  }
}

TEST_F(Numbers, FloorAndCeilingEncloseADecimal) {
  for (int round = 0; round < rounds; ++round) {
    Typed number = decimal(37);
    Decimal exact = number.value.decimal();
    Int128 unit = powersOfTen[exact.scale];
    Int128 below = exact.unscaled - call("floor", {number}).value.decimal().unscaled * unit;
    Int128 above = call("ceil", {number}).value.decimal().unscaled * unit - exact.unscaled;
    ASSERT_TRUE(0 <= below && below < unit && 0 <= above && above < unit) << text(number);
  }
}

TEST_F(Numbers, SurviveACastToTextAndBack) {
  for (int round = 0; round < rounds; ++round) {
    uint64_t bits = std::uniform_int_distribution<uint64_t>()(random_);
    for (const Typed &number : {decimal(38), Typed{std::bit_cast<int64_t>(bits), TypeKind::BigInt},
                                Typed{std::bit_cast<double>(bits), TypeKind::Double},
                                Typed{std::bit_cast<float>(static_cast<uint32_t>(bits)), TypeKind::Float}}) {
      Value printed = castValue(number.value, number.type, TypeKind::String, session_);
      ASSERT_EQ(castValue(printed, TypeKind::String, number.type, session_), number.value) << printed.string();
    }
  }
}

} // namespace
} // namespace eltc
