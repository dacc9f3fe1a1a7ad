#pragma once

#include "backend/runner/Outcome.h"
#include "backend/runner/RowPrinter.h"
#include "ir/plugin/Executor.h"

namespace eltc::runner {

/// Whoever watches a run.
class Audience {
public:
  virtual ~Audience() = default;

  /// Each of these two throws a Failure if the rows cannot be delivered.
  virtual void print(std::string_view lines) = 0;
  virtual void endPrinting() = 0;

  /// A step has started or ended. Steps count from 1.
  virtual void progress(const StepOutcome &step, size_t number, size_t count) = 0;
  virtual void note(std::string_view message) = 0;
  virtual void report(const Diagnostics &diagnostics) = 0;

  virtual bool wantsToStop() const = 0;
};

struct RunOptions {
  RowFormat format = RowFormat::Table;
  /// Prints what each step would do, in place of doing it.
  bool dryRun = false;
};

/// Does the steps in order, if the executor's preflight allows, up to the first that fails outside a `try`.
RunOutcome run(const ir::Plan &plan, Executor &executor, const Session &session, const RunOptions &options,
               Audience &audience);

} // namespace eltc::runner
