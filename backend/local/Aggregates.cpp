#include "backend/local/Aggregates.h"

#include "backend/local/KernelCall.h"
#include "backend/local/Operators.h"
#include "backend/local/Representation.h"
#include "ir/kernels/Decimal.h"
#include "ir/kernels/NumberText.h"

#include <fmt/ranges.h>
#include <llvm/ADT/STLExtras.h>

namespace eltc::local {
namespace {

/// Hive adds decimals up in a type with this many more digits.
constexpr int digitsForSum = 10;

/// One of DuckDB's own aggregates, over the same rows.
std::string native(const Aggregation &aggregation, std::string_view function, std::string_view operand) {
  return fmt::format("{}({}{}){}", function, aggregation.distinct ? "DISTINCT " : "", operand, aggregation.over);
}

Operand operandOf(const Aggregation &aggregation) {
  const ir::Expr *argument = aggregation.call.arguments[0];
  return {aggregation.scope.print(argument).text, argument->type};
}

Operand listOf(const Aggregation &aggregation, const Operand &operand) {
  return {native(aggregation, "list", operand.sql), Type::array(operand.type)};
}

std::string count(const Aggregation &aggregation) {
  const ir::Exprs &arguments = aggregation.call.arguments;
  if (arguments.size() < 2)
    return native(aggregation, "count", arguments.empty() ? "*" : operandOf(aggregation).sql);
  std::string counted = "CASE";
  for (const ir::Expr *argument : arguments)
    counted += fmt::format(" WHEN ({}) IS NULL THEN NULL", aggregation.scope.print(argument).text);
  return native(aggregation, "count",
                fmt::format("{} ELSE row({}) END", counted, commaSeparated(arguments, aggregation.scope)));
}

/// DuckDB adds integers up in 128 bits, of which Hive keeps the low 64.
std::string wrappingSum(const Aggregation &aggregation) {
  return fmt::format("CAST((({} + 9223372036854775808) & 18446744073709551615) - 9223372036854775808 AS BIGINT)",
                     native(aggregation, "sum", operandOf(aggregation).sql));
}

/// Of decimals: it may have too many digits for its type, or be NULL if it overflowed on the way.
Operand decimalTotal(const Aggregation &aggregation) {
  Operand operand = operandOf(aggregation);
  Type total = Type::decimal(Type::maxPrecision, operand.type.scale());
  if (aggregation.evaluation == Evaluation::Eager || operand.type.precision() + digitsForSum <= Type::maxPrecision)
    return {native(aggregation, "sum", operand.sql), total};

  Kernel addUp = rowKernel([total](const Value &values) -> std::optional<Decimal> {
    std::optional<Decimal> sum;
    for (const Value &value : values.items()) {
      if (value.isNull())
        continue;
      sum = addDecimals(sum.value_or(Decimal()), value.decimal());
      if (!sum)
        break;
    }
    return fitDecimal(sum, total);
  });
  return {callKernel(aggregation.database, addUp, {listOf(aggregation, operand)}, total), total};
}

std::string sum(const Aggregation &aggregation) {
  Type result = aggregation.call.type;
  if (result.isInteger())
    return wrappingSum(aggregation);
  if (aggregation.call.arguments[0]->type.isText()) {
    Kernel read = rowKernel([](std::string_view text) { return parseReal<double>(text).value_or(0); });
    return native(aggregation, "sum", callKernel(aggregation.database, read, {operandOf(aggregation)}, result));
  }
  if (result.isFloating())
    return native(aggregation, "sum", sqlCast(operandOf(aggregation).sql, result));
  Kernel fit = rowKernel([result](Decimal total) { return fitDecimal(total, result); });
  return callKernel(aggregation.database, fit, {decimalTotal(aggregation)}, result);
}

std::string average(const Aggregation &aggregation) {
  Type result = aggregation.call.type;
  Operand operand = operandOf(aggregation);
  if (result.isFloating())
    return native(aggregation, "avg", sqlCast(operand.sql, result));
  int sumDigits = std::min(operand.type.precision() + digitsForSum, Type::maxPrecision);
  Kernel divide = rowKernel([result, sumDigits](Decimal total, int64_t count) -> std::optional<Decimal> {
    if (!hasAtMostDigits(total.unscaled, sumDigits))
      return std::nullopt;
    return fitDecimal(divideDecimals(total, {count}), result);
  });
  Operand count{native(aggregation, "count", operand.sql), TypeKind::BigInt};
  return callKernel(aggregation.database, divide, {decimalTotal(aggregation), count}, result);
}

/// A NULL inside a nested value loses in both `min` and `max`. DuckDB takes it for the greatest.
std::string greatestNested(const Aggregation &aggregation) {
  Operand operand = operandOf(aggregation);
  Kernel greatest = rowKernel([](const Value &values) { return std::ranges::max(values.items()); });
  return callKernel(aggregation.database, greatest, {listOf(aggregation, operand)}, operand.type);
}

/// The function's kernel, given a list for its first argument, and for each other that is not constant.
std::string kernelOverLists(const Aggregation &aggregation) {
  const ir::Expr &call = aggregation.call;
  CallSite site = call.site(aggregation.session);
  site.isOverWindow = !aggregation.over.empty();
  std::vector<Argument> arguments = site.arguments;
  std::vector<std::string> varying;
  for (size_t index = 0; index < arguments.size(); ++index) {
    if (index == 0 || arguments[index].constant == nullptr) {
      arguments[index] = {Type::array(arguments[index].type)};
      varying.push_back(aggregation.scope.print(call.arguments[index]).text);
    }
  }

  std::vector<std::string> lists;
  for (size_t index = 0; index < varying.size(); ++index) {
    if (aggregation.distinct && varying.size() > 1) {
      std::string rows = native(aggregation, "list", fmt::format("row({})", fmt::join(varying, ", ")));
      lists.push_back(fmt::format("list_transform({}, lambda parts: parts[{}])", rows, index + 1));
    } else {
      lists.push_back(native(aggregation, "list", varying[index]));
    }
  }
  std::string name =
      registerKernel(aggregation.database, kernelOf(call, site), arguments, call.type, Volatility::Stable);
  return fmt::format("{}({})", name, fmt::join(lists, ", "));
}

} // namespace

bool needsNoKernel(const Function &function) {
  return function.userCode == nullptr && llvm::is_contained({"sum", "avg", "min", "max"}, function.name);
}

bool slidesNatively(const Function &function) {
  return function.userCode == nullptr &&
         llvm::is_contained({"var_pop", "var_samp", "stddev_pop", "stddev_samp"}, function.name);
}

std::string spellAggregate(const Aggregation &aggregation) {
  const ir::Expr &call = aggregation.call;
  std::string_view name = call.function->name;
  if (call.is(Op::Count))
    return count(aggregation);
  if (call.is(Op::Grouping))
    return sqlCast(fmt::format("GROUPING({})", commaSeparated(call.arguments, aggregation.scope)), call.type);
  if (!aggregation.over.empty() && aggregation.evaluation == Evaluation::Eager && slidesNatively(*call.function))
    return native(aggregation, name, commaSeparated(call.arguments, aggregation.scope));
  if (!needsNoKernel(*call.function))
    return kernelOverLists(aggregation);
  if (name == "sum")
    return sum(aggregation);
  if (name == "avg")
    return average(aggregation);
  if (name == "max" && !call.type.isScalar())
    return greatestNested(aggregation);
  return native(aggregation, name, operandOf(aggregation).sql);
}

} // namespace eltc::local
