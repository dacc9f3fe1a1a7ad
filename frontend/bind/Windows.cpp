#include "frontend/bind/Expressions.h"

namespace eltc::bind {
namespace {

using BoundKind = ir::Frame::Bound::Kind;

ir::Frame::Bound convert(const ast::Frame::Bound &bound) { return {static_cast<BoundKind>(bound.kind), bound.offset}; }

bool hasOffset(const ir::Frame::Bound &bound) {
  return bound.kind == BoundKind::Preceding || bound.kind == BoundKind::Following;
}

/// What is wrong with a frame, or nothing.
std::string_view faultOf(const ir::Frame &frame, const std::vector<ir::SortKey> &order) {
  auto position = [](const ir::Frame::Bound &bound) {
    return std::pair(bound.kind, bound.kind == BoundKind::Preceding ? -bound.offset : bound.offset);
  };
  if (frame.start.kind == BoundKind::UnboundedFollowing || frame.end.kind == BoundKind::UnboundedPreceding ||
      position(frame.start) > position(frame.end))
    return "this frame ends before it starts";
  for (const ir::Frame::Bound &bound : {frame.start, frame.end}) {
    if (hasOffset(bound) && (bound.offset <= 0 || !std::in_range<int32_t>(bound.offset)))
      return "a frame's distance is a positive int; for 0, write `current row`";
    if (hasOffset(bound) && !frame.rows &&
        (order.size() != 1 || !(order[0].expr->type.isNumber() || order[0].expr->type.isTemporal())))
      return "a `range` with a distance needs `order by` one number, date or timestamp";
  }
  return {};
}

} // namespace

std::optional<std::vector<ir::SortKey>> ExprBinder::bindSortKeys(const std::vector<ast::SortKey> &keys) {
  std::vector<ir::SortKey> bound;
  for (const ast::SortKey &key : keys) {
    const ir::Expr *expr = bind(*key.expr);
    // In Hive 4, NULL is the greatest value.
    if (expr != nullptr && checkKeyType(diagnostics(), expr->type, key.expr->span, "sort"))
      bound.push_back({expr, key.descending, key.nullsFirst.value_or(key.descending)});
  }
  return bound.size() == keys.size() ? std::optional(bound) : std::nullopt;
}

std::optional<ir::WindowCall> ExprBinder::bindWindow(const ast::Window &window) {
  ir::WindowCall shape{};
  if (window.base) {
    auto nameOf = [](const NamedWindow &named) -> std::string_view { return named.syntax->name.text; };
    auto base = std::ranges::find(site_.windows->rbegin(), site_.windows->rend(), window.base->text, nameOf);
    if (base == site_.windows->rend()) {
      diagnostics()
          .error("unknown-window", window.base->span, "there is no window `{}` here", window.base->text)
          .help("name it in an earlier stage, after any `select` or `group`: `window {} as (partition by ...)`",
                window.base->text);
      return std::nullopt;
    }
    if (base->isBroken)
      return std::nullopt;
    shape = base->shape;
  }

  Site plain = site_;
  plain.what = "a window";
  plain.windows = nullptr;
  ExprBinder binder(place_, plain);
  ir::Exprs partitionBy = binder.bindAll(window.partitionBy);
  std::optional<std::vector<ir::SortKey>> orderBy = binder.bindSortKeys(window.orderBy);
  if (!orderBy || !allBound(partitionBy) || !std::ranges::all_of(partitionBy, [&](const ir::Expr *key) {
        return checkKeyType(diagnostics(), key->type, key->span, "partition");
      }))
    return std::nullopt;
  if (!partitionBy.empty())
    shape.partitionBy = std::move(partitionBy);
  if (!orderBy->empty())
    shape.orderBy = std::move(*orderBy);
  if (window.frame)
    shape.frame = {window.frame->rows, convert(window.frame->start), convert(window.frame->end)};
  if (std::string_view fault = shape.frame ? faultOf(*shape.frame, shape.orderBy) : ""; !fault.empty()) {
    diagnostics().error("window-frame", window.frame ? window.frame->span : window.span, "{}", fault);
    return std::nullopt;
  }
  return shape;
}

} // namespace eltc::bind
