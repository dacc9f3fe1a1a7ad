#include "tools/eltc/Watcher.h"

#include "tools/eltc/Signals.h"

#include <condition_variable>

namespace eltc::cli {

Watcher::Watcher(Executor &executor, Console &console)
    : thread_([&executor, &console](const std::stop_token &stop) {
        std::mutex mutex;
        std::unique_lock lock(mutex);
        std::condition_variable_any timer;
        while (!timer.wait_for(lock, stop, std::chrono::milliseconds(50), [&] { return stop.stop_requested(); })) {
          // Again and again, since an interrupt between two queries reaches neither.
          if (wasInterrupted())
            executor.interrupt();
          console.showBar(executor.progress());
        }
      }) {}

} // namespace eltc::cli
