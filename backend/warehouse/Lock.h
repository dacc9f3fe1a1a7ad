#pragma once

#include "backend/formats/File.h"

#include <functional>

namespace eltc::warehouse {

/// Keeps other runs out of a warehouse. The system frees it when its process ends, in whatever way.
class Lock {
public:
  /// If another run has it, `onWait` is told which, and this one waits. `job` is what this one is then known by.
  Lock(const std::string &path, std::string_view job, const std::function<void(const std::string &holder)> &onWait);

private:
  bool isReadOnly_;
  formats::File file_;
};

} // namespace eltc::warehouse
