#include "backend/hiveql/functions/Arguments.h"

#include "backend/hiveql/Literals.h"
#include "ir/functions/Signature.h"
#include "ir/support/Failure.h"

#include <algorithm>

namespace eltc::hiveql {
namespace {

using namespace ir;

/// The conversions that every version makes alike, whether a cast or a function asks for them.
bool mayBeImplied(Type from, Type to) {
  if (to.is(TypeKind::String))
    return from.is(TypeKind::Varchar) || from.isInteger() || from.is(TypeKind::Date);
  return (from.isNumber() && to.isNumber() && !to.is(TypeKind::Float)) ||
         (from.is(TypeKind::String) && to.is(TypeKind::Double));
}

const Expr *withoutCast(const Expr *argument) {
  bool isImplied = argument->is(Op::Cast) && mayBeImplied(argument->arguments[0]->type, argument->type);
  return isImplied ? argument->arguments[0] : argument;
}

/// Elsewhere, old versions stumble over a NULL without a type.
bool takesBareNull(const Expr &call, size_t index) {
  bool isCondition = (call.is(Op::If) || call.is(Op::Case)) && index % 2 == 0 && index + 1 < call.arguments.size();
  return (call.is(Op::If) || call.is(Op::Case) || call.is(Op::Coalesce)) && !isCondition;
}

const Expr *plainLiteral(const Expr *argument, bool bareNull, Builder &builder) {
  if (!argument->isLiteral())
    return argument;
  if (argument->constant->isNull())
    return bareNull ? builder.null(TypeKind::Void) : argument;
  return builder.convert(argument, plainestType(*argument->constant, argument->type));
}

/// Whether the call, given these instead, converts them to the arguments that it has.
bool meansTheSame(const Expr &call, const Exprs &written, const sql::Scope &scope) {
  std::vector<Argument> given;
  for (const Expr *argument : written)
    given.push_back(scope.inlined(argument)->asArgument());
  try {
    auto [overload, types] = resolve(*call.function, given);
    return overload == call.overload && types.result == call.type &&
           std::ranges::equal(types.parameters, call.arguments, {}, {}, &Expr::type);
  } catch (const Failure &) {
    return false;
  }
}

} // namespace

Exprs writtenArguments(const Expr &call, const sql::Scope &scope, Context &context) {
  if (call.function->userCode != nullptr)
    return call.arguments;
  for (auto [literals, casts] : {std::pair{true, true}, {true, false}, {false, true}}) {
    Exprs written = call.arguments;
    for (size_t index = 0; index < written.size(); ++index) {
      const Expr *whole = scope.inlined(written[index]);
      const Expr *shorter = casts ? withoutCast(whole) : whole;
      if (literals && shorter == whole)
        shorter = plainLiteral(whole, takesBareNull(call, index), context.builder);
      if (shorter != whole)
        written[index] = shorter;
    }
    if (written != call.arguments && meansTheSame(call, written, scope))
      return written;
  }
  return call.arguments;
}

} // namespace eltc::hiveql
