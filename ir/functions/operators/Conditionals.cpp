#include "ir/functions/operators/ArithmeticTypes.h"
#include "ir/functions/operators/Operators.h"
#include "ir/kernels/Compare.h"
#include "ir/support/Failure.h"
#include "ir/types/Conversion.h"

#include <algorithm>

namespace eltc {
namespace {

Type commonOrRefuse(Type left, Type right) {
  Type common = commonType(left, right);
  if (!common)
    throw Failure("the results {} and {} have no common type", left, right).help("cast one to the other");
  return common;
}

/// Hive converts a literal to the common type and then types it afresh, by its value: `coalesce(price, 0)` has the
/// type of `price`, and text is a string.
Type branchType(const std::vector<Argument> &branches) {
  Type common = TypeKind::Void;
  for (const Argument &branch : branches)
    common = commonOrRefuse(common, branch.type);
  Type retyped = TypeKind::Void;
  for (const Argument &branch : branches) {
    Type own = common.is(TypeKind::Decimal) ? exactType(branch) : common;
    retyped =
        commonType(retyped, common.isText() && branch.isLiteral && branch.type.isNumber() ? TypeKind::String : own);
  }
  return retyped;
}

void coalesceTypes(std::span<const Argument> arguments, CallTypes &types) {
  types.result = branchType({arguments.begin(), arguments.end()});
  std::ranges::fill(types.parameters, types.result);
}

bool isCondition(size_t index, size_t count) { return index % 2 == 0 && index + 1 < count; }

void caseTypes(std::span<const Argument> arguments, CallTypes &types) {
  std::vector<Argument> branches;
  for (size_t index = 0; index < arguments.size(); ++index) {
    if (!isCondition(index, arguments.size()))
      branches.push_back(arguments[index]);
    else if (!convertsImplicitly(arguments[index].type, TypeKind::Boolean))
      throw Failure("a condition must be boolean, not {}", arguments[index].type).help("compare it with a value");
  }
  types.result = branchType(branches);
  for (size_t index = 0; index < arguments.size(); ++index)
    types.parameters[index] = isCondition(index, arguments.size()) ? TypeKind::Boolean : types.result;
}

Value chooseBranch(Rest arguments) {
  size_t index = 0;
  for (; isCondition(index, arguments.size()); index += 2)
    if (!arguments.isNull(index) && arguments.get<bool>(index))
      return arguments.get(index + 1);
  return index < arguments.size() ? arguments.get(index) : Value();
}

Value firstPresent(Rest arguments) {
  for (size_t index = 0; index < arguments.size(); ++index)
    if (!arguments.isNull(index))
      return arguments.get(index);
  return {};
}

/// The second is cast to the type of the first, whatever that loses.
void nullIfTypes(std::span<const Argument> arguments, CallTypes &types) {
  Type value = arguments[0].type;
  Type other = arguments[1].type;
  bool akin = value == other || other.is(TypeKind::Void) || (value.isNumber() && other.isNumber()) ||
              (value.isText() && other.isText()) || (value.isTemporal() && other.isTemporal());
  if (!akin || value.is(TypeKind::Void) || value.is(TypeKind::Union))
    throw Failure("`nullif` cannot compare {} with {}", value, other).help("give both one type");
  types = {{value, value}, value};
}

Value nullIf(Rest pair) {
  Value value = pair.get(0);
  return std::is_eq(compareValues(value, pair.get(1), pair.type(0))) ? Value() : value;
}

} // namespace

void addConditionals(Registry &registry) {
  registry.add({.name = "if",
                .op = Op::If,
                .doc = "`a` if the condition is true, and `b` if it is false or NULL.",
                .overloads = {{"(any condition, any a, any b) -> their common type", chooseBranch, caseTypes}}});
  registry.add(
      {.name = "when",
       .op = Op::Case,
       .doc = "`case when c then a ... else b end`: the result of the first true condition, or else `b`, or NULL.",
       .overloads = {{"(any condition, any result...) -> their common type", chooseBranch, caseTypes}}});
  registry.add({.name = "coalesce",

                .op = Op::Coalesce,
                .doc = "The first argument that is not NULL.",
                .overloads = {{"(any x...) -> their common type", firstPresent, coalesceTypes}}});
  registry.add(
      {.name = "nvl",
       .op = Op::Coalesce,
       .doc = "Like `coalesce`, but an integer literal beside a decimal counts with all the digits of its type.",
       .overloads = {{"(T x...) -> T", firstPresent}}});
  registry.add({.name = "nullif",
                .doc = "`a`, or NULL if it equals `b`.",
                .overloads = {{"(any a, any b) -> the type of a", nullIf, nullIfTypes}}});
}

} // namespace eltc
