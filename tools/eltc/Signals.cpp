#include "tools/eltc/Signals.h"

#include <atomic>
#include <csignal>

namespace eltc::cli {
namespace {

std::atomic<int> deferredSignal = 0;

/// A signal that the caller has chosen to ignore, as `nohup` does, stays ignored.
void handle(int signal, void (*handler)(int), int flags) {
  struct sigaction action{};
  sigaction(signal, nullptr, &action);
  if (action.sa_handler == SIG_IGN)
    return;
  action.sa_handler = handler;
  action.sa_flags = flags;
  sigaction(signal, &action, nullptr);
}

} // namespace

void surviveFailedWrites() {
  // Not SIG_IGN, which the scripts of `transform` would inherit.
  for (int signal : {SIGPIPE, SIGXFSZ})
    handle(signal, [](int) {}, SA_RESTART);
}

void deferInterrupts() {
  for (int signal : {SIGINT, SIGTERM, SIGHUP})
    handle(signal, [](int received) { deferredSignal = received; }, static_cast<int>(SA_RESTART | SA_RESETHAND));
}

bool wasInterrupted() { return deferredSignal != 0; }

void yieldToInterrupt() {
  if (wasInterrupted())
    std::raise(deferredSignal);
}

} // namespace eltc::cli
