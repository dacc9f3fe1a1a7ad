#pragma once

#include "backend/formats/File.h"
#include "backend/warehouse/Root.h"

#include <llvm/ADT/STLFunctionalExtras.h>

namespace eltc::warehouse {

inline constexpr std::string_view lockPath = ".eltc/lock";

/// Keeps other runs out of a warehouse. The system frees it when its process ends, in whatever way.
class Lock {
public:
  /// If another run has it, this one says which, and waits.
  Lock(const Root &root, const formats::Progress &progress, llvm::function_ref<void(const std::string &)> note);
  ~Lock();

  /// Tells the runs that come to wait what they wait for.
  void sign(std::string_view job);

private:
  formats::File file_;
  bool isSigned_ = false;
};

} // namespace eltc::warehouse
