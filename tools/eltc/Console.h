#pragma once

#include "backend/runner/Runner.h"

#include <set>

namespace eltc::cli {

/// Standard output, for results, and standard error, for diagnostics and progress.
class Console final : public runner::Audience {
public:
  /// With JSON diagnostics, standard error holds nothing else.
  explicit Console(bool jsonDiagnostics);

  void print(std::string_view lines) override;
  void endPrinting() override;

  void progress(const runner::StepOutcome &step, size_t number, size_t count) override;
  void note(std::string_view message) override;
  /// A line of progress above the steps.
  void announce(std::string_view heading);

  void report(const Diagnostics &diagnostics) override;
  /// Leaves out what it has said before, since jobs share imports, and the days of a backfill a job.
  void reportOnce(const Diagnostics &diagnostics);

  bool wantsToStop() const override;

private:
  std::string render(const Diagnostic &diagnostic) const;
  void say(std::string_view text);
  void clearStatusLine();

  bool json_;
  bool isTerminal_;
  bool coloured_;
  bool hasStatusLine_ = false;
  std::set<std::string> said_;
};

} // namespace eltc::cli
