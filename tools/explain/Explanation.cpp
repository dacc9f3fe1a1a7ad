#include "tools/explain/Explanation.h"

#include <llvm/ADT/STLExtras.h>

#include <cmath>

namespace eltc::explain {
namespace {

std::string grouped(double count) {
  constexpr double largestSpelledOut = 1e12;
  if (count >= largestSpelledOut)
    return fmt::format("{:.1e}", count);
  std::string digits = fmt::format("{:.0f}", count);
  for (size_t end = digits.size(); end > 3; end -= 3)
    digits.insert(end - 3, ",");
  return digits;
}

} // namespace

Explanation::Explanation(const ir::Job &written, PassContext &context) : context_(context) {
  context.listener = this;
  estimateAll(written);
  for (const ir::Step &step : written.steps) {
    if (!std::holds_alternative<ir::Map>(step.body))
      continue;
    label(step);
    storiesByPlace_[{step.info.span.file, step.info.span.begin}] = stories_.size();
    stories_.push_back({.written = step, .latestText = bodyOf(step)});
  }
}

void Explanation::remark(const ir::StepInfo &step, std::string text) {
  Story *story = storyOf(step);
  if (story != nullptr && !llvm::is_contained(llvm::make_second_range(story->remarks), text))
    story->remarks.emplace_back("", std::move(text));
}

void Explanation::afterPass(const Pass &pass, const ir::Job &job) {
  for (const ir::Step &step : job.steps) {
    if (Story *story = storyOf(step.info)) {
      label(step);
      std::string before = std::exchange(story->latestText, bodyOf(step));
      if (before != story->latestText && (story->remarks.empty() || !story->remarks.back().first.empty()))
        story->remarks.emplace_back("", "rewrites the plan");
    }
  }
  for (Story &story : stories_)
    for (auto &[by, text] : story.remarks)
      by = by.empty() ? pass.name : by;
}

void Explanation::estimate(const ir::Job &result) {
  for (const ir::Step &step : result.steps)
    if (Story *story = storyOf(step.info))
      story->result = step;
  estimateAll(result);
}

void Explanation::estimateAll(const ir::Job &job) {
  passes::Estimator estimator(context_);
  for (const ir::Step &step : job.steps) {
    estimator.enter(step);
    forEachRoot(step, [&](const ir::Rel *root) {
      walk(root, [&](const ir::Rel *rel) { estimates_[rel] = estimator.rows(rel); });
    });
    estimator.leave(step);
  }
}

std::string Explanation::text(const RealRows *real) const {
  std::string out;
  for (const Story &story : stories_) {
    runner::StepOutcome step(story.written.info);
    out += fmt::format("{}{}:{}: {}\n\n", out.empty() ? "" : "\n", step.file, step.line, step.title());
    out += table("as written", story.written, nullptr) + '\n';
    for (const auto &[pass, text] : story.remarks)
      out += fmt::format("  {}: {}\n", pass, text);
    out += story.remarks.empty() ? "  no pass changes it\n" : "";
    out += '\n' + (story.result ? table("as it runs", *story.result, real) : "  it runs as part of the map above\n");
  }
  return out;
}

Explanation::Story *Explanation::storyOf(const ir::StepInfo &step) {
  auto found = storiesByPlace_.find({step.span.file, step.span.begin});
  return found != storiesByPlace_.end() ? &stories_[found->second] : nullptr;
}

/// A table's column goes by its alias too, where the step reads several tables.
void Explanation::label(const ir::Step &step) {
  std::vector<const ir::Scan *> scans;
  forEachRoot(step, [&](const ir::Rel *root) {
    walk(root, [&](const ir::Rel *rel) { scans.push_back(rel->as<ir::Scan>()); });
  });
  std::erase(scans, nullptr);
  if (scans.size() > 1)
    for (const ir::Scan *scan : scans)
      for (ir::ColumnId column : scan->columns)
        labels_.try_emplace(column, (scan->alias.empty() ? scan->table->name.str() : scan->alias) + "." + column->name);
}

std::string Explanation::bodyOf(const ir::Step &step) const {
  std::string body;
  for (const ir::PrintedLine &line : printBody(step, labels_))
    body += line.text + '\n';
  return body;
}

std::string Explanation::table(std::string_view heading, const ir::Step &step, const RealRows *real) const {
  auto row = [&](std::string_view estimated, std::string_view counted, std::string_view text) {
    return text.empty() ? "\n" : fmt::format("{:>15}{:>{}}{}\n", estimated, counted, real != nullptr ? 14 : 0, text);
  };
  std::string out = row("estimated", real != nullptr ? "real" : "", fmt::format("  {}", heading));
  for (const ir::PrintedLine &line : printBody(step, labels_)) {
    std::string estimated;
    std::string counted;
    if (line.rel != nullptr) {
      std::optional<double> estimate = estimates_.at(line.rel);
      estimated = estimate ? grouped(std::ceil(*estimate)) : "?";
      if (real != nullptr)
        counted = real->contains(line.rel) ? grouped(static_cast<double>(real->at(line.rel))) : "?";
    }
    out += row(estimated, counted, line.text);
  }
  return out;
}

} // namespace eltc::explain
