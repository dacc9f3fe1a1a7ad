#include "ir/functions/operators/Operators.h"
#include "ir/kernels/Cast.h"
#include "ir/kernels/NumberCast.h"
#include "ir/kernels/Slots.h"

namespace eltc {
namespace {

Kernel cast(const CallSite &site) {
  // Hive's planner converts a literal itself, with all its digits.
  if (site.arguments[0].isLiteral && site.type(0).is(TypeKind::Decimal) && site.result.isFloating())
    return nearestRealKernel(site.result);
  return castKernel(site.type(0), site.result, site.session);
}

} // namespace

void addCasts(Registry &registry) {
  registry.add({.name = "cast",
                .op = Op::Cast,
                .doc = "`cast(x as TYPE)` converts a value; text that does not read as the type gives NULL.",
                .overloads = {{"(any x) -> the type that is named", cast}}});

  auto addNamedCast = [&](std::string_view name, std::string_view signature) {
    registry.add({.name = name,
                  .doc = "A cast, under the name that Hive's plans give it.",
                  .overloads = {{signature, [](const CallSite &) -> Kernel { return copyArgument; }}}});
  };
  addNamedCast("udftoboolean", "(number|text as boolean x) -> boolean");
  addNamedCast("udftobyte", "(boolean|number|text as tinyint x) -> tinyint");
  addNamedCast("udftoshort", "(boolean|number|text as smallint x) -> smallint");
  addNamedCast("udftointeger", "(boolean|number|text as int x) -> int");
  addNamedCast("udftolong", "(boolean|number|text as bigint x) -> bigint");
  addNamedCast("udftofloat", "(boolean|number|text as float x) -> float");
  addNamedCast("udftodouble", "(boolean|number|text as double x) -> double");
}

} // namespace eltc
