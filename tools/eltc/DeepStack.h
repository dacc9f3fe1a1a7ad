#pragma once

#include <llvm/ADT/STLFunctionalExtras.h>

namespace eltc::cli {

/// The compiler recurses over trees as deep as the job's text. A thread would give it room too, but with a second
/// thread the process starts later, and pays for a lock in each allocation. `work` must not throw.
void runOnDeepStack(llvm::function_ref<void()> work);

} // namespace eltc::cli
