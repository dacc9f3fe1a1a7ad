#include "ir/text/Notation.h"

#include "ir/support/Match.h"

#include <fmt/format.h>

namespace eltc::ir {
namespace {

void describe(Notation &io, Exprs &exprs) {
  io.list(exprs, [&](size_t index) { io.expr(exprs[index]); });
}

void describe(Notation &io, std::vector<SortKey> &keys) {
  io.list(keys, [&](size_t index) {
    SortKey &key = keys[index];
    io.expr(key.expr);
    io.flag("desc", key.descending);
    io.flag("nulls first", key.nullsFirst);
  });
}

void alias(Notation &io, std::string &name) {
  if (io.accept("as", !name.empty()))
    io.name(name);
}

void describe(Notation &io, std::vector<Item> &items) {
  io.list(items, [&](size_t index) {
    Item &item = items[index];
    Notation::Label label = io.label(item.column);
    if (!io.accept("=", item.expr != nullptr && !item.passesThrough()))
      return io.passOn(item, label);
    io.expr(item.expr);
    io.define(item.column, label, item.expr->type);
  });
}

template <typename T> void clause(Notation &io, std::string_view words, std::vector<T> &items) {
  if (io.accept(words, !items.empty()))
    describe(io, items);
}

void typedColumns(Notation &io, Columns &columns) {
  io.list(columns, [&](size_t index) {
    Notation::Label label = io.label(columns[index]);
    Type type = columns[index] != nullptr ? columns[index]->type : Type();
    io.type(type);
    io.define(columns[index], label, type);
  });
}

/// `a#5 = a#1`, or with two sources `a#5 = a#1 | b#3`.
void renamedColumns(Notation &io, Columns &columns, std::initializer_list<Columns *> sources) {
  io.list(columns, [&](size_t index) {
    Notation::Label label = io.label(columns[index]);
    for (Columns *source : sources) {
      io.expect(source == *sources.begin() ? "=" : "|");
      source->resize(columns.size());
      io.column((*source)[index]);
    }
    io.define(columns[index], label, (**sources.begin())[index]->type);
  });
}

template <typename Call> void definedCall(Notation &io, Call &call) {
  Notation::Label label = io.label(call.column);
  io.expect("=");
  io.flag("distinct", call.distinct);
  io.expr(call.call);
  io.define(call.column, label, call.call->type);
}

void describe(Notation &io, Frame::Bound &bound) {
  io.choice(bound.kind, {"unbounded preceding", "preceding", "current row", "following", "unbounded following"});
  if (bound.kind == Frame::Bound::Kind::Preceding || bound.kind == Frame::Bound::Kind::Following)
    io.count(bound.offset);
}

void describe(Notation &io, WindowCall &call) {
  definedCall(io, call);
  clause(io, "partition by", call.partitionBy);
  clause(io, "order by", call.orderBy);
  if (!io.accept("over", call.frame.has_value()))
    return;
  Frame &frame = call.frame ? *call.frame : call.frame.emplace();
  io.choice(frame.rows, {"range", "rows"});
  describe(io, frame.start);
  io.expect("to");
  describe(io, frame.end);
}

void describe(Notation &io, Scan &scan) {
  io.table(scan.table);
  alias(io, scan.alias);
  io.list(scan.columns, [&](size_t index) {
    Notation::Label label = io.label(scan.columns[index]);
    bool isKnown = index < scan.positions.size();
    scan.positions.resize(scan.columns.size());
    size_t &position = scan.positions[index];
    std::string name = isKnown ? scan.table->columns.at(position).name : label.name;
    if (io.accept("=", name != label.name))
      io.name(name);
    position = io.position(scan.table->columns, name, position);
    io.define(scan.columns[index], label, scan.table->effectiveType(position));
  });
}

void describe(Notation &io, Values &values) {
  typedColumns(io, values.columns);
  if (io.accept("rows", !values.rows.empty()))
    io.list(values.rows, [&](size_t index) { describe(io, values.rows[index]); });
}

void describe(Notation &io, Ref &ref) {
  io.shared(ref.shared);
  renamedColumns(io, ref.columns, {&ref.sources});
}

void describe(Notation &io, Filter &filter) { io.expr(filter.condition); }

void describe(Notation &io, Project &project) {
  describe(io, project.items);
  alias(io, project.alias);
}

void describe(Notation &io, Join &join) {
  if (io.accept("on", join.condition != nullptr))
    io.expr(join.condition);
}

void describe(Notation &io, Aggregate &aggregate) {
  clause(io, "by", aggregate.keys);
  if (io.accept("sets", !aggregate.sets.empty()))
    io.list(aggregate.sets, [&](size_t index) {
      std::vector<size_t> &set = aggregate.sets[index];
      io.list(set, [&](size_t key) { io.count(set[key]); });
    });
  if (io.accept("compute", !aggregate.aggregates.empty()))
    io.list(aggregate.aggregates, [&](size_t index) { definedCall(io, aggregate.aggregates[index]); });
}

void describe(Notation &io, Window &window) {
  io.list(window.calls, [&](size_t index) { describe(io, window.calls[index]); });
}

void describe(Notation &io, Lateral &lateral) {
  io.flag("outer", lateral.outer);
  io.expr(lateral.call);
  alias(io, lateral.alias);
  io.expect("gives");
  typedColumns(io, lateral.columns);
}

void describe(Notation &io, SetOperation &set) { renamedColumns(io, set.columns, {&set.left, &set.right}); }

void describe(Notation &io, Sort &sort) {
  clause(io, "by", sort.keys);
  if (io.accept("limit", sort.limit.has_value()))
    io.number(sort.limit ? *sort.limit : sort.limit.emplace());
}

void describe(Notation &io, Distribute &distribute) {
  clause(io, "by", distribute.by);
  clause(io, "sort by", distribute.keys);
}

void describe(Notation &io, Transform &transform) {
  describe(io, transform.arguments);
  io.expect("using");
  io.string(transform.command);
  io.expect("gives");
  typedColumns(io, transform.columns);
}

/// Tells the joins apart, and the set operations.
int kindOf(const Operator &op) {
  return match(op, [](const auto &node) {
    if constexpr (requires { node.kind; })
      return static_cast<int>(node.kind);
    else
      return 0;
  });
}

} // namespace

bool describe(Notation &io, Operator &op, const Rel *&right) {
  static const std::vector<std::pair<std::string_view, Operator>> spellings{
      {"scan", Scan{}},
      {"values", Values{}},
      {"ref", Ref{}},
      {"filter", Filter{}},
      {"project", Project{}},
      {"join", Join{JoinKind::Inner}},
      {"left join", Join{JoinKind::Left}},
      {"right join", Join{JoinKind::Right}},
      {"full join", Join{JoinKind::Full}},
      {"semi join", Join{JoinKind::Semi}},
      {"anti join", Join{JoinKind::Anti}},
      {"aggregate", Aggregate{}},
      {"window", Window{}},
      {"lateral", Lateral{}},
      {"union all", SetOperation{SetKind::UnionAll}},
      {"union", SetOperation{SetKind::Union}},
      {"intersect", SetOperation{SetKind::Intersect}},
      {"except", SetOperation{SetKind::Except}},
      {"sort", Sort{}},
      {"distribute", Distribute{}},
      {"transform", Transform{}},
  };
  for (const auto &[words, blank] : spellings) {
    bool isThis = op.index() == blank.index() && kindOf(op) == kindOf(blank);
    if (!io.accept(words, isThis))
      continue;
    if (!isThis)
      op = blank;
    if (std::holds_alternative<Join>(op) || std::holds_alternative<SetOperation>(op))
      io.block([&] { io.pipeline(right); });
    match(op, [&](auto &node) { describe(io, node); });
    io.endLine();
    return true;
  }
  return false;
}

void describeColumns(Notation &io, Query &query) {
  io.list(query.columns, [&](size_t index) {
    io.column(query.columns[index]);
    if (index == query.names.size())
      query.names.push_back(query.columns[index]->name);
    if (io.accept("as", query.names[index] != query.columns[index]->name))
      io.name(query.names[index]);
  });
}

int precedence(std::string_view function) {
  constexpr auto levels = std::to_array<std::string_view>(
      {" or ", " and ", " = <> < <= > >= <=> like rlike ", " | ", " & ", " + - ", " * / % div ", " ^ "});
  std::string word = fmt::format(" {} ", function);
  const auto *level = std::ranges::find_if(levels, [&](std::string_view all) { return all.find(word) != all.npos; });
  return level != levels.end() ? static_cast<int>(level - levels.begin()) + 1 : 0;
}

} // namespace eltc::ir
