#include "tools/eltc/Console.h"

#include "backend/runner/Describe.h"
#include "backend/runner/Display.h"
#include "ir/support/Failure.h"
#include "tools/eltc/Rendering.h"
#include "tools/eltc/Signals.h"

#include <llvm/Support/Process.h>

#include <cstdio>
#include <cstring>

namespace eltc::cli {
namespace {

/// A reader such as `head` may leave; the job is still done to its end.
void checkOutput() {
  if (std::ferror(stdout) == 0)
    return;
  int cause = errno;
  std::clearerr(stdout);
  if (cause != EPIPE)
    throw Failure("cannot write to standard output: {}", std::strerror(cause));
}

bool isSet(const char *variable) {
  const char *value = std::getenv(variable);
  return value != nullptr && *value != '\0';
}

} // namespace

Console::Console(bool jsonDiagnostics)
    : json_(jsonDiagnostics), isTerminal_(llvm::sys::Process::StandardErrHasColors()),
      coloured_(isTerminal_ && !isSet("NO_COLOR")) {}

void Console::print(std::string_view lines) {
  clearStatusLine();
  std::fwrite(lines.data(), 1, lines.size(), stdout);
  checkOutput();
}

void Console::endPrinting() {
  std::fflush(stdout);
  checkOutput();
}

void Console::progress(const runner::StepOutcome &step, size_t number, size_t count) {
  using runner::Status;
  if (step.status != Status::Running) {
    std::string result = step.status == Status::Failed        ? "failed"
                         : step.status == Status::Interrupted ? "interrupted"
                                                              : runner::describe(step.outputs);
    announce(fmt::format("[{}/{}] {}{}{} ({:.2f} s)", number, count, step.title(), result.empty() ? "" : ": ", result,
                         step.seconds));
  } else if (isTerminal_ && !json_) {
    // With wrapping off it stays one line, which can be erased.
    say(fmt::format("\x1b[?7l[{}/{}] {} ...\x1b[?7h", number, count, runner::display(step.title()).text));
    hasStatusLine_ = true;
  }
}

void Console::note(std::string_view message) { announce(fmt::format("note: {}", message)); }

void Console::announce(std::string_view heading) {
  if (!json_)
    say(runner::display(heading).text + '\n');
}

void Console::report(const Diagnostics &diagnostics) {
  for (const Diagnostic &diagnostic : diagnostics.sorted())
    say(render(diagnostic));
}

void Console::reportOnce(const Diagnostics &diagnostics) {
  for (const Diagnostic &diagnostic : diagnostics.sorted())
    if (auto [text, isNew] = said_.insert(render(diagnostic)); isNew)
      say(*text);
}

bool Console::wantsToStop() const { return wasInterrupted(); }

std::string Console::render(const Diagnostic &diagnostic) const {
  return json_ ? renderJson(diagnostic) : renderText(diagnostic, coloured_);
}

void Console::say(std::string_view text) {
  clearStatusLine();
  std::fflush(stdout);
  std::fwrite(text.data(), 1, text.size(), stderr);
}

void Console::clearStatusLine() {
  if (std::exchange(hasStatusLine_, false))
    std::fputs("\r\x1b[K", stderr);
}

} // namespace eltc::cli
