#pragma once

#include "ir/text/Printer.h"
#include "passes/analysis/Estimates.h"
#include "tools/explain/RealRows.h"

namespace eltc::explain {

/// Follows a job through the passes, and then tells of each map what it was, what they did, and what it is.
class Explanation final : public PassListener {
public:
  Explanation(const ir::Job &written, PassContext &context);

  void afterPass(const Pass &pass, const ir::Job &job);
  /// Before anything runs, since a run changes the tables.
  void estimate(const ir::Job &result);
  std::string text(const RealRows *real) const;

private:
  struct Story {
    ir::Step written;
    /// Absent if the step before has taken it in.
    std::optional<ir::Step> result;
    /// Each with its pass, which is empty until that has ended.
    std::vector<std::pair<std::string_view, std::string>> remarks;
    std::string latestText;
  };

  void remark(const ir::StepInfo &step, std::string text) override;
  std::string spell(const ir::Expr *expr) override { return ir::print(expr, labels_); }

  Story *storyOf(const ir::StepInfo &step);
  void estimateAll(const ir::Job &job);
  void label(const ir::Step &step);
  std::string bodyOf(const ir::Step &step) const;
  std::string table(std::string_view heading, const ir::Step &step, const RealRows *real) const;

  const PassContext &context_;
  std::vector<Story> stories_;
  std::map<std::pair<const SourceFile *, uint32_t>, size_t> storiesByPlace_;
  ir::Labels labels_;
  std::unordered_map<const ir::Rel *, std::optional<double>> estimates_;
};

} // namespace eltc::explain
