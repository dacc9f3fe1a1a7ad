#include "ir/kernels/OnDemand.h"

#include "ir/support/Failure.h"

#include <llvm/Support/DynamicLibrary.h>

namespace eltc {

void *addressOf(const char *library, const char *function) {
  std::string cause = fmt::format("it has no `{}`", function);
  void *address = llvm::sys::DynamicLibrary::getPermanentLibrary(library, &cause).getAddressOfSymbol(function);
  if (address == nullptr)
    throw Failure("cannot load {}: {}", library, cause).onlyLocally();
  return address;
}

} // namespace eltc
