#include "ir/functions/BareNulls.h"

#include "ir/support/Failure.h"

namespace eltc {

void refuseBareNull(std::span<const Argument> arguments, CallTypes &types) {
  for (size_t index = 0; index < arguments.size(); ++index)
    refuseBareNullAt(index)(arguments, types);
}

TypeRule refuseBareNullAt(size_t index) {
  return [index](std::span<const Argument> arguments, CallTypes &types) {
    if (index < arguments.size() && arguments[index].type.is(TypeKind::Void))
      throw Failure("argument {} is a NULL without a type, which Hive refuses here", index + 1)
          .help("write `cast(null as {})`", types.parameters[index]);
  };
}

std::vector<Overload> withoutBareNulls(std::vector<Overload> overloads) {
  for (Overload &overload : overloads)
    overload.typeRule = [own = std::move(overload.typeRule)](std::span<const Argument> arguments, CallTypes &types) {
      refuseBareNull(arguments, types);
      if (own)
        own(arguments, types);
    };
  return overloads;
}

} // namespace eltc
