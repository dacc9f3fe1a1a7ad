#include "frontend/bind/Folding.h"

#include "ir/kernels/Compare.h"
#include "ir/types/Conversion.h"

#include <llvm/ADT/STLExtras.h>

namespace eltc::bind {
namespace {

bool haveOneValue(const ir::Expr *left, const ir::Expr *right) {
  return left->constant != nullptr && right->constant != nullptr &&
         std::is_eq(compareValues(*left->constant, *right->constant, left->type));
}

} // namespace

const ir::Expr *Folding::unrounded(const ir::Expr *planned) const {
  return haveOneValue(planned, computed(planned)) ? planned : computed(planned);
}

const ir::Expr *Folding::call(const Function &function, ir::Exprs arguments, Span span) {
  const ir::Expr *planned = builder_.call(function, arguments, span);
  bool isDecimal = planned->type.is(TypeKind::Decimal);
  bool isFolded = isDecimal && planned->constant != nullptr;

  ir::Exprs given;
  for (auto [argument, converted] : llvm::zip(arguments, planned->arguments)) {
    bool widens = isFolded && argument->type.isInteger() && converted->type.is(TypeKind::Decimal);
    given.push_back(widens     ? builder_.convert(argument, asDecimal(argument->type))
                    : isFolded ? computed(argument)
                               : unrounded(argument));
  }
  if (given == arguments)
    return planned;

  const ir::Expr *exact = builder_.call(function, std::move(given), span);
  if (exact->type == planned->type)
    return haveOneValue(exact, planned) ? planned : exact;
  if (!isDecimal)
    return planned;
  const ir::Expr *rounded = builder_.cast(exact, planned->type, span);
  const ir::Expr *result = haveOneValue(rounded, planned) ? planned : rounded;
  if (isFolded && exact->constant != nullptr)
    computed_[result] = builder_.literal(*exact->constant, exact->type, span);
  return result;
}

} // namespace eltc::bind
