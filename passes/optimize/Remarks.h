#pragma once

#include "ir/plugin/Pass.h"

namespace eltc::passes {

/// Says what a pass does to one step. It costs nothing if nobody listens.
class Remarks {
public:
  Remarks(const PassContext &context, const ir::StepInfo &step) : listener_(context.listener), step_(&step) {}

  explicit operator bool() const { return listener_ != nullptr; }

  /// An expression is spelled out, and a relation is named by the tables that it reads.
  template <typename... Args> void operator()(std::string_view text, const Args &...args) const {
    if (listener_ != nullptr)
      listener_->remark(*step_, fmt::format(fmt::runtime(text), shown(args)...));
  }

  static std::string shown(const ir::Rel *rel);

private:
  std::string shown(const ir::Expr *expr) const { return "`" + listener_->spell(expr) + "`"; }
  static std::string shown(ir::JoinKind kind);
  static const auto &shown(const auto &other) { return other; }

  PassListener *listener_;
  const ir::StepInfo *step_;
};

} // namespace eltc::passes
