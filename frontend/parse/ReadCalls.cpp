#include "frontend/parse/Reader.h"

#include <llvm/ADT/STLExtras.h>

#include <array>

namespace eltc::parse {

const ast::Expr *Reader::call(ast::QualifiedName function, G::CallContext *node) {
  Span span = function.span().through(spanOf(node));
  ast::Call call{.function = std::move(function),
                 .arguments = orEmpty(node->arguments),
                 .distinct = node->quantifier != nullptr && tokenOf(node->quantifier).is(G::DISTINCT),
                 .star = tokens_[tokenOf(node->start).index + 1].is(G::STAR),
                 .ignoreNulls = node->nulls != nullptr && tokenOf(node->nulls).is(G::IGNORE)};
  if (node->window != nullptr)
    call.over = arena_.make(read(node->window));
  if (node->windowName != nullptr)
    call.over = arena_.make(ast::Window{.base = read(node->windowName), .span = spanOf(node->windowName)});

  size_t errors = diagnostics_.errorCount();
  if (node->special != nullptr || node->side != nullptr)
    readSpecialForm(call, node);
  if (node->within != nullptr)
    readWithinGroup(call, node);
  return diagnostics_.errorCount() == errors ? make(std::move(call), span) : make(ast::Error{}, span);
}

void Reader::readSpecialForm(ast::Call &call, G::CallContext *node) {
  std::string &function = call.function.name.text;
  G::SpecialArgumentsContext *special = node->special;
  if (special == nullptr && function == "trim") {
    const Token &side = tokenOf(node->side);
    function = side.is(G::LEADING) ? "ltrim" : side.is(G::TRAILING) ? "rtrim" : "trim";
    call.arguments = {read(node->trimmed)};
    if (node->characters != nullptr)
      call.arguments.push_back(read(node->characters));
    return;
  }
  if (special != nullptr && call.arguments.size() == 1) {
    if (function == "floor" && special->unit != nullptr)
      return readTimeUnit(call, special->unit->start, true);
    if (function == "substring" && special->from != nullptr) {
      call.arguments.push_back(read(special->from));
      if (special->length != nullptr)
        call.arguments.push_back(read(special->length));
      return;
    }
    if (function == "trim" && special->from != nullptr && special->length == nullptr) {
      call.arguments.insert(call.arguments.begin(), read(special->from));
      return;
    }
    if (function == "extract" && special->from != nullptr && special->length == nullptr &&
        node->arguments->start == node->arguments->stop) {
      call.arguments = {read(special->from)};
      return readTimeUnit(call, node->arguments->start, false);
    }
  }
  Span word = spanOf(special != nullptr ? special->start : node->side);
  diagnostics_.error("special-form", word, "`{}` does not belong in this call of `{}`", word.text(), function)
      .help("commas separate arguments, except in `extract(year from t)`, `floor(t to hour)`, "
            "`substring(s from 1 for 2)` and `trim(leading 'x' from s)`");
}

void Reader::readTimeUnit(ast::Call &call, const antlr4::Token *unit, bool isFloor) {
  constexpr auto units =
      std::to_array<std::string_view>({"year", "quarter", "month", "week", "day", "hour", "minute", "second"});
  std::string word = name(unit).text;
  if (word.ends_with('s') && word != "quarters")
    word.pop_back();
  std::string &function = call.function.name.text;
  if (llvm::is_contained(units, word))
    function = isFloor ? "floor_" + word : word == "week" ? "weekofyear" : word;
  else if (!isFloor && (word == "dow" || word == "dayofweek"))
    function = "dayofweek";
  else
    diagnostics_.error("special-form", spanOf(unit), "`{}` knows no unit `{}`", function, spanOf(unit).text())
        .help("the units are year, quarter, month, week, day, {}hour, minute and second", isFloor ? "" : "dow, ");
}

/// Hive makes the key the first argument too.
void Reader::readWithinGroup(ast::Call &call, G::CallContext *node) {
  const std::string &function = call.function.name.text;
  std::vector<ast::SortKey> keys = read(node->within);
  if ((function == "percentile_cont" || function == "percentile_disc") && keys.size() == 1 && !keys[0].descending)
    call.arguments.insert(call.arguments.begin(), keys[0].expr);
  else
    diagnostics_.error("special-form", spanOf(node->WITHIN()).through(spanOf(node->GROUP())),
                       "`within group` is for `percentile_cont` and `percentile_disc`, with one ascending key");
}

ast::Window Reader::read(G::WindowSpecificationContext *node) {
  ast::Window window{.partitionBy = orEmpty(node->clusterKeys != nullptr ? node->clusterKeys : node->keys),
                     .orderBy = orEmpty(node->sortKeys()),
                     .span = spanOf(node)};
  if (node->base != nullptr)
    window.base = name(node->base->start);
  if (node->clusterKeys != nullptr && window.orderBy.empty())
    for (const ast::Expr *key : window.partitionBy)
      window.orderBy.push_back({key});
  if (G::FrameContext *frame = node->frame()) {
    ast::Frame::Bound currentRow{ast::Frame::Bound::Kind::CurrentRow};
    window.frame = {tokenOf(frame->start).is(G::ROWS), read(frame->low), maybe(frame->high).value_or(currentRow),
                    spanOf(frame)};
  }
  return window;
}

ast::Frame::Bound Reader::read(G::FrameBoundContext *node) {
  using enum ast::Frame::Bound::Kind;
  bool precedes = tokenOf(node->stop).is(G::PRECEDING);
  if (tokenOf(node->start).is(G::CURRENT))
    return {CurrentRow};
  if (tokenOf(node->start).is(G::UNBOUNDED))
    return {precedes ? UnboundedPreceding : UnboundedFollowing};
  return {precedes ? Preceding : Following, count(node->start)};
}

std::vector<ast::SortKey> Reader::read(G::SortKeysContext *node) {
  std::vector<ast::SortKey> keys;
  keys.reserve(node->items.size());
  for (G::SortKeyContext *key : node->items)
    keys.push_back({read(key->value), key->direction != nullptr && tokenOf(key->direction).is(G::DESC),
                    key->nulls != nullptr ? std::optional(tokenOf(key->nulls).is(G::FIRST)) : std::nullopt});
  return keys;
}

} // namespace eltc::parse
