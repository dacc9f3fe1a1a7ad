#include "ir/functions/strings/Arguments.h"

#include "ir/support/Failure.h"

namespace eltc::strings {

void oneRowOfStrings(std::span<const Argument> arguments, CallTypes &types) {
  std::vector<Field> columns;
  for (size_t index = 0; index < arguments.size(); ++index) {
    if (!arguments[index].type.is(TypeKind::String))
      throw Failure("argument {} has the type {}, and must be a string", index + 1, arguments[index].type)
          .help("write cast(... as string)");
    if (index > 0)
      columns.push_back({fmt::format("c{}", index - 1), TypeKind::String});
  }
  types.result = Type::array(Type::structOf(std::move(columns)));
}

KernelFactory withoutComputedBinaries(KernelFactory kernel) {
  return [kernel = std::move(kernel)](const CallSite &site) {
    for (const Argument &argument : site.arguments)
      if (argument.type.is(TypeKind::Binary) && !argument.isColumn)
        throw Failure("a local run cannot give this function a computed binary, whose end Hive reads past")
            .help("`length(x)` counts its bytes, and `hex(x)` spells them")
            .onlyLocally();
    return kernel(site);
  };
}

void checkResultLength(string_view function, int64_t length) {
  constexpr int64_t longest = int64_t{1} << 28;
  if (length > longest)
    throw Failure("`{}` would make a string of {} characters, and a local run allows {}", function, length, longest)
        .onlyLocally();
}

} // namespace eltc::strings
