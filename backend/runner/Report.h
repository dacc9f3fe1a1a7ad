#pragma once

#include "backend/runner/Outcome.h"

namespace eltc::runner {

/// What `--report` writes.
struct Report {
  struct Run {
    /// Its day of a backfill; otherwise empty.
    std::string day;
    RunOutcome outcome;
  };

  std::string job;
  /// Until the end, the report says that the job is running.
  bool hasEnded = false;
  double seconds = 0;
  std::vector<Run> runs;

  std::string json() const;
};

} // namespace eltc::runner
