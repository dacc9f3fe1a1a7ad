#include "ir/functions/operators/Operators.h"
#include "ir/support/Failure.h"

namespace eltc {
namespace {

/// AND is decided by a false term and OR by a true one; short of that, a NULL leaves them unknown.
KernelFactory connective(bool decisive) {
  return [=](Rest terms) {
    std::optional<bool> outcome = !decisive;
    for (size_t index = 0; index < terms.size(); ++index) {
      if (terms.isNull(index))
        outcome.reset();
      else if (terms.get<bool>(index) == decisive)
        return std::optional(decisive);
    }
    return outcome;
  };
}

KernelFactory nullTest(bool ifNull) {
  return [=](Rest arguments) { return arguments.isNull(0) == ifNull; };
}

Value assertTrue(std::optional<bool> condition) {
  if (condition != true)
    throw Failure("the condition of `assert_true` is {}", condition ? "false" : "NULL");
  return {};
}

} // namespace

void addLogic(Registry &registry) {
  constexpr std::string_view ofTerms = "(boolean a, boolean b...) -> boolean";
  constexpr std::string_view ofOne = "(boolean x) -> boolean";
  registry.add({.name = "and",
                .op = Op::And,
                .doc = "False if a term is false, else NULL if one is NULL, else true.",
                .overloads = {{ofTerms, connective(false)}}});
  registry.add({.name = "or",
                .op = Op::Or,
                .doc = "True if a term is true, else NULL if one is NULL, else false.",
                .overloads = {{ofTerms, connective(true)}}});
  registry.add({.name = "not",
                .aliases = {"!"},
                .op = Op::Not,
                .doc = "The opposite; NULL stays NULL.",
                .overloads = {{ofOne, [](bool x) { return !x; }}}});

  registry.add({.name = "isnull",
                .op = Op::IsNull,
                .doc = "`x is null`.",
                .overloads = {{"(any x) -> boolean", nullTest(true)}}});
  registry.add({.name = "isnotnull",
                .op = Op::IsNotNull,
                .doc = "`x is not null`.",
                .overloads = {{"(any x) -> boolean", nullTest(false)}}});

  auto addTruthTest = [&](std::string_view name, std::string_view doc, bool wanted, bool negated) {
    registry.add({.name = name, .doc = doc, .overloads = {{ofOne, [=](std::optional<bool> x) {
                                                             return (x == wanted) != negated;
                                                           }}}});
  };
  addTruthTest("istrue", "`x is true`, which is false for NULL.", true, false);
  addTruthTest("isfalse", "`x is false`, which is false for NULL.", false, false);
  addTruthTest("isnottrue", "`x is not true`, which is true for NULL.", true, true);
  addTruthTest("isnotfalse", "`x is not false`, which is true for NULL.", false, true);

  registry.add({.name = "assert_true",
                .doc = "Fails the step unless the condition is true; its value is NULL.",
                .deterministic = false,
                .overloads = {{"(boolean condition) -> void", assertTrue}}});
}

} // namespace eltc
