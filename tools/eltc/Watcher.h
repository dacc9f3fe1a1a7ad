#pragma once

#include "tools/eltc/Console.h"

#include <thread>

namespace eltc::cli {

/// While it lives, the console shows how far the executor is, and a deferred signal interrupts it.
class Watcher {
public:
  Watcher(Executor &executor, Console &console);

private:
  std::jthread thread_;
};

} // namespace eltc::cli
