#pragma once

namespace eltc::cli {

/// Makes a write to a closed pipe, or past a limit on file size, an error rather than the end of the process.
void surviveFailedWrites();

/// From now on, the first Ctrl-C or request to terminate is only remembered. A second ends the process.
void deferInterrupts();
bool wasInterrupted();
/// Ends the process by the signal that was deferred, if any, so that a calling shell stops too.
void yieldToInterrupt();

} // namespace eltc::cli
