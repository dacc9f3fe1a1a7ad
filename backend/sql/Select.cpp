#include "backend/sql/Select.h"

#include "backend/sql/Closing.h"
#include "ir/nodes/Walk.h"

#include <fmt/format.h>
#include <llvm/ADT/STLExtras.h>

#include <algorithm>
#include <array>

namespace eltc::sql {
namespace {

using namespace ir;
using Role = Demand::Role;
using Stage = Block::Stage;

Columns among(const Columns &columns, const ColumnSet &needed) {
  Columns kept;
  llvm::copy_if(columns, std::back_inserter(kept), [&](ColumnId column) { return needed.contains(column); });
  return kept;
}

/// Builds SELECTs from the leaves up. Each operator is told which of its columns are needed, and gives an open Block.
class SelectBuilder {
public:
  SelectBuilder(Spelling &spelling, size_t largestRepeated) : spelling_(spelling), largestRepeated_(largestRepeated) {}

  std::string select(const Query &query, bool withFrom) {
    Block block = open(query.rel, {.role = Role::Project, .kept = query.columns});
    if (!printer(block).missingKeys(query.columns, query.names).empty())
      close(block, among(query.rel->columns, setOf(query.columns)));
    if (const Input *whole = wholeSubquery(block, query.columns);
        whole != nullptr && whole->source.columns == query.names)
      return whole->query;
    return printer(block).select(query.columns, query.names, withFrom);
  }

  bool hasClosedAny() const { return hasClosedAny_; }

private:
  BlockPrinter printer(const Block &block) { return {block, definitions_, spelling_}; }

  Block build(const Rel *rel, const ColumnSet &needed) {
    return std::visit([&](const auto &op) { return build(op, *rel, needed); }, rel->op);
  }

  /// A block for `rel` that has a place for what is demanded.
  Block open(const Rel *rel, const Demand &demand) {
    llvm::DenseMap<ColumnId, size_t> uses = countUses(demand);
    ColumnSet needed = setOf(demand.kept);
    needed.insert_range(llvm::make_first_range(uses));
    const Scan *scan = demand.role == Role::Filter ? rel->as<Scan>() : nullptr;
    Block block = scan != nullptr ? read(*scan, demand.exprs[0]) : build(rel, needed);
    Columns columns = among(rel->columns, needed);
    if (mustClose(block, columns, definitions_, demand, largestRepeated_))
      close(block, columns);
    for (ColumnId column : columns)
      definitions_[column].uses += uses.lookup(column);
    return block;
  }

  /// Makes the block a subquery with these columns, read by a new block.
  void close(Block &block, Columns columns) {
    hasClosedAny_ = true;
    llvm::append_range(columns, printer(block).missingKeys(columns, distinctNames(columns)));
    if (!block.orderBy.empty() && !block.limit)
      spelling_.relyOnSubqueryOrder();
    Names names = distinctNames(columns);
    std::string query = printer(block).select(columns, names);
    discard(block);
    block = fromSubquery(query, columns, names, block.alias);
  }

  /// Frees the subqueries of a block that is printed. Each holds all those below it.
  static void discard(const Block &block) {
    for (Input *input : block.inputs) {
      std::string().swap(input->source.text);
      std::string().swap(input->query);
    }
  }

  Block from(Input input, const Columns &columns) {
    Names taken;
    input.alias = claimName(input.alias.empty() ? "t" : input.alias, taken);
    Input *owned = arena_.make(std::move(input));
    for (auto [column, name] : llvm::zip(columns, owned->source.columns))
      definitions_[column] = {.input = owned, .name = name};
    return {.alias = owned->alias, .inputs = {owned}};
  }

  Block fromSubquery(const std::string &query, const Columns &columns, const Names &names, const std::string &alias,
                     std::optional<SetKind> chain = {}) {
    return from({.source = {parenthesized(query), names}, .alias = alias, .query = query, .chain = chain}, columns);
  }

  /// The block's subquery, if these are just its columns and the block adds nothing.
  const Input *wholeSubquery(const Block &block, const Columns &columns) {
    if (!block.isBare() || block.inputs[0]->query.empty() || columns.empty())
      return nullptr;
    auto isNamed = [&](ColumnId column, const std::string &name) {
      return definitions_[column].name == name && definitions_[column].accessor.empty();
    };
    return std::ranges::equal(columns, block.inputs[0]->source.columns, isNamed) ? block.inputs[0] : nullptr;
  }

  /// What a value that is computed from these expressions is like.
  Definition computedFrom(const Exprs &exprs) {
    Definition definition{.size = 0, .constant = true};
    for (const Expr *expr : exprs) {
      definition.deterministic &= expr->deterministic;
      walk(expr, [&](const Expr *part) {
        const Definition *read = part->column != nullptr ? &definitions_.at(part->column) : nullptr;
        definition.size += read != nullptr ? read->size : 1;
        definition.constant &= read == nullptr || read->constant;
        definition.windowed |= read != nullptr && read->windowed;
      });
    }
    definition.constant &= definition.deterministic;
    return definition;
  }

  void define(ColumnId column, const Expr *expr) {
    Definition definition = expr->column != nullptr ? definitions_.at(expr->column) : computedFrom({expr});
    if (expr->column == nullptr)
      definition.value = expr;
    definition.uses = 0;
    definitions_[column] = std::move(definition);
  }

  ColumnId newColumn(std::string name, Type type) { return arena_.make(Column{0, std::move(name), type}); }

  const Expr *newBoolean(bool value) {
    return arena_.make(
        Expr{.kind = ExprKind::Literal, .type = TypeKind::Boolean, .constant = arena_.make(Value(value))});
  }

  Block read(const Scan &scan, const Expr *filter) {
    std::string alias = scan.alias.empty() ? scan.table->name.table : scan.alias;
    return from({.source = spelling_.scan(scan, filter), .alias = std::move(alias)}, scan.columns);
  }

  Block build(const Scan &scan, const Rel &, const ColumnSet &) { return read(scan, nullptr); }

  Block build(const Ref &ref, const Rel &, const ColumnSet &) {
    Source source = spelling_.ref(ref);
    return from({.source = source, .alias = source.name}, ref.columns);
  }

  Block build(const Values &values, const Rel &rel, const ColumnSet &needed) {
    Block block;
    if (values.rows.size() == 1) {
      for (auto [column, expr] : llvm::zip(values.columns, values.rows[0]))
        define(column, expr);
      return block;
    }
    if (values.rows.empty()) {
      for (ColumnId column : values.columns)
        definitions_[column] = {.value = spelling_.null(column->type)};
      close(block, among(values.columns, needed));
      block.where.push_back(newBoolean(false));
      return block;
    }
    if (values.columns.empty()) {
      Values filled{{newColumn("one", TypeKind::Boolean)}, std::vector(values.rows.size(), Exprs{newBoolean(true)})};
      return build(filled, rel, needed);
    }
    Names names = distinctNames(values.columns);
    BlockPrinter scope = printer(block);
    return fromSubquery(spelling_.values(values, names, scope), values.columns, names, "v");
  }

  Block build(const Filter &filter, const Rel &rel, const ColumnSet &needed) {
    Block block = open(rel.input(), {Role::Filter, {filter.condition}, among(rel.columns, needed)});
    llvm::append_range(block.stage == Stage::Rows ? block.where : block.having, conjuncts(filter.condition));
    return block;
  }

  Block build(const Project &project, const Rel &rel, const ColumnSet &needed) {
    Demand demand{Role::Project};
    for (const Item &item : project.items) {
      if (needed.contains(item.column) && item.passesThrough())
        demand.kept.push_back(item.column);
      else if (needed.contains(item.column))
        demand.exprs.push_back(item.expr);
    }
    Block block = open(rel.input(), demand);
    for (const Item &item : project.items)
      if (needed.contains(item.column) && !item.passesThrough())
        define(item.column, item.expr);
    if (Names taken; !project.alias.empty()) {
      block.alias = claimName(project.alias, taken);
      if (block.inputs.size() == 1 && !block.inputs[0]->source.text.empty())
        block.inputs[0]->alias = block.alias;
    }
    return block;
  }

  static std::string claimAlias(const Block &block, std::string_view wanted) {
    Names taken;
    for (const Input *input : block.inputs)
      taken.push_back(input->alias);
    return claimName(wanted, taken);
  }

  Block build(const Join &join, const Rel &rel, const ColumnSet &needed) {
    bool fillsLeft = join.kind == JoinKind::Right || join.kind == JoinKind::Full;
    bool fillsRight = join.kind != JoinKind::Right && join.kind != JoinKind::Inner;
    Exprs on = conjuncts(join.condition);
    Block block = open(rel.left(), {Role::JoinLeft, on, among(rel.left()->columns, needed), fillsLeft, fillsRight});
    Block other = open(rel.right(), {Role::JoinRight, on, among(rel.right()->columns, needed), fillsRight, fillsLeft});
    // Filtering a side whose unmatched rows are dropped is the same as not matching those rows.
    if (fillsLeft)
      llvm::append_range(on, std::exchange(block.where, {}));
    llvm::append_range(fillsRight ? on : block.where, other.where);
    if (on.empty() && join.kind != JoinKind::Inner)
      on.push_back(newBoolean(true));

    Input *added = other.inputs[0];
    added->alias = claimAlias(block, added->alias);
    block.inputs.push_back(added);
    block.alias.clear();
    BlockPrinter scope = printer(block);
    std::string head =
        fmt::format("{} {}", on.empty() ? "CROSS JOIN" : spelling_.joinKeyword(join.kind), scope.reference(*added));
    size_t lastLine = head.rfind('\n') + 1;
    if (!on.empty())
      head =
          head.substr(0, lastLine) + conditionClause(head.substr(lastLine) + " ON", spelling_.joinCondition(on, scope));
    block.joins += "\n" + head;
    return block;
  }

  Block build(const Lateral &lateral, const Rel &rel, const ColumnSet &needed) {
    Columns kept = among(rel.input()->columns, needed);
    Block block = open(rel.input(), {Role::Lateral, {lateral.call}, kept});
    Names taken;
    for (const Input *input : block.inputs)
      llvm::append_range(taken, input->source.columns);
    Names names = distinctNames(lateral.columns, taken);
    std::string alias = claimAlias(block, lateral.alias.empty() ? "lv" : lateral.alias);
    block.inputs.push_back(from({.source = {.columns = names}, .alias = alias}, lateral.columns).inputs[0]);
    BlockPrinter scope = printer(block);
    Expansion expansion = spelling_.lateral(lateral, alias, names, scope);
    if (expansion.item.empty()) {
      block.laterals += "\n" + expansion.clause;
      return block;
    }
    ColumnId row = kept.emplace_back(newColumn(alias, lateral.call->type));
    definitions_[row] = {.value = Sql{expansion.item}};
    close(block, kept);
    for (auto [column, accessor] : llvm::zip(lateral.columns, expansion.accessors))
      definitions_[column] = {.input = block.inputs[0], .name = definitions_.at(row).name, .accessor = accessor};
    return block;
  }

  /// The same call of `grouping`, over the columns that the keys define.
  const AggregateCall *overKeyColumns(const AggregateCall &grouping, const Aggregate &aggregate) {
    Expr call = *grouping.call;
    for (const Expr *&argument : call.arguments)
      for (const Item &key : aggregate.keys)
        if (equal(key.expr, argument))
          argument = arena_.make(Expr{.kind = ExprKind::Column, .type = argument->type, .column = key.column});
    return arena_.make(AggregateCall{grouping.column, arena_.make(std::move(call))});
  }

  /// Whether GROUP BY and the select list can both write the keys out, and be understood.
  bool canGroupInPlace(const Aggregate &aggregate, const Columns &arguments) {
    auto keys = llvm::map_range(aggregate.keys, [&](const Item &key) { return &definitions_.at(key.column); });
    // Parsers reshape conditions, so that `NOT (a = b)` no longer holds the key `a = b`.
    auto isCondition = [&](const Item &key) {
      return key.column->type.is(TypeKind::Boolean) && definitions_.at(key.column).input == nullptr;
    };
    if (aggregate.sets.empty())
      return llvm::all_of(keys, [](auto *key) { return key->deterministic; }) &&
             llvm::none_of(aggregate.keys, isCondition) && !llvm::all_of(keys, [](auto *key) { return key->constant; });
    // A set makes a key NULL wherever its text stands, so nothing else may be written alike.
    std::vector<std::pair<const Input *, std::string>> seen;
    for (ColumnId argument : arguments) {
      if (definitions_.at(argument).input == nullptr)
        return false;
      seen.emplace_back(definitions_.at(argument).input, definitions_.at(argument).name);
    }
    for (const Definition *key : keys) {
      if (key->input == nullptr || !key->accessor.empty() || llvm::is_contained(seen, std::pair(key->input, key->name)))
        return false;
      seen.emplace_back(key->input, key->name);
    }
    return true;
  }

  Block build(const Aggregate &aggregate, const Rel &rel, const ColumnSet &needed) {
    Demand demand{Role::Aggregate};
    std::vector<const AggregateCall *> calls;
    ColumnSet read;
    for (const AggregateCall &call : aggregate.aggregates) {
      if (!needed.contains(call.column))
        continue;
      calls.push_back(call.call->is(Op::Grouping) ? overKeyColumns(call, aggregate) : &call);
      if (!call.call->is(Op::Grouping))
        addColumnsRead(demand.exprs.emplace_back(call.call), read);
    }
    if (aggregate.keys.empty() && calls.empty())
      return {};
    for (const Item &key : aggregate.keys)
      demand.exprs.push_back(key.expr);
    Block block = open(rel.input(), demand);

    for (const Item &key : aggregate.keys)
      define(key.column, key.expr);
    if (Columns arguments = among(rel.input()->columns, read);
        !aggregate.keys.empty() && !canGroupInPlace(aggregate, arguments)) {
      for (const Item &key : aggregate.keys)
        if (!read.contains(key.column))
          arguments.push_back(key.column);
      close(block, arguments);
    }
    // A constant divides no group, and would be read as a position.
    for (const Item &key : aggregate.keys)
      if (!definitions_.at(key.column).constant)
        block.groupBy.push_back(key.column);
    for (const AggregateCall *call : calls) {
      Definition definition = computedFrom({call->call});
      definition.value = call;
      definition.constant = false;
      definitions_[call->column] = std::move(definition);
    }
    block.stage = Stage::Grouped;
    block.hasAggregates = !calls.empty();
    block.groupingSets = aggregate.sets.empty() || aggregate.keys.empty() ? nullptr : &aggregate.sets;
    return block;
  }

  Block build(const Window &window, const Rel &rel, const ColumnSet &needed) {
    auto calls = llvm::make_filter_range(window.calls, [&](auto &call) { return needed.contains(call.column); });
    if (calls.empty())
      return build(rel.input(), needed);
    auto exprsOf = [](const WindowCall &call) {
      Exprs exprs = call.partitionBy;
      exprs.push_back(call.call);
      for (const SortKey &key : call.orderBy)
        exprs.push_back(key.expr);
      return exprs;
    };
    Demand demand{.role = Role::Window, .kept = among(rel.input()->columns, needed)};
    for (const WindowCall &call : calls)
      llvm::append_range(demand.exprs, exprsOf(call));
    Block block = open(rel.input(), demand);
    for (const WindowCall &call : calls) {
      Definition definition = computedFrom(exprsOf(call));
      definition.value = &call;
      definition.size += largestRepeated_;
      definition.constant = false;
      definition.windowed = true;
      definitions_[call.column] = std::move(definition);
    }
    block.stage = Stage::Windowed;
    return block;
  }

  Block build(const SetOperation &set, const Rel &rel, const ColumnSet &needed) {
    static constexpr auto keywords = std::to_array<std::string_view>({"UNION ALL", "UNION", "INTERSECT", "EXCEPT"});
    Columns columns;
    std::array<Columns, 2> sides;
    for (auto [column, left, right] : llvm::zip(set.columns, set.left, set.right)) {
      if (set.kind == SetKind::UnionAll && !needed.contains(column))
        continue;
      columns.push_back(column);
      sides[0].push_back(left);
      sides[1].push_back(right);
    }
    Names names = distinctNames(columns);
    auto operand = [&](size_t side) {
      Block block = open(rel.inputs[side], {.role = Role::Operand, .kept = sides[side]});
      const Input *whole = wholeSubquery(block, sides[side]);
      bool continues = whole != nullptr && whole->chain == set.kind && (side == 0 || set.kind == SetKind::UnionAll);
      if (continues && side == 0)
        names = whole->source.columns;
      std::string query = continues ? whole->query : printer(block).select(sides[side], names);
      discard(block);
      return query;
    };
    std::string left = operand(0);
    std::string text = fmt::format("{}\n{}\n{}", left, keywords[static_cast<size_t>(set.kind)], operand(1));
    return fromSubquery(text, columns, names, "u", set.kind);
  }

  Block order(const Exprs &by, const std::vector<SortKey> &keys, const Rel &rel, const ColumnSet &needed) {
    // A key that is a column is named, and so not written again.
    ColumnSet kept = needed;
    Demand demand{Role::Order};
    Exprs exprs = by;
    for (const SortKey &key : keys)
      exprs.push_back(key.expr);
    for (const Expr *expr : exprs) {
      if (expr->column != nullptr)
        kept.insert(expr->column);
      else
        demand.exprs.push_back(expr);
    }
    demand.kept = among(rel.columns, kept);
    Block block = open(rel.input(), demand);
    // One row has no order. It is built anew, or an aggregate that only the order read would go unwritten.
    if (block.isTotal() && !exprs.empty())
      return order({}, {}, rel, needed);

    for (auto [index, expr] : llvm::enumerate(exprs)) {
      ColumnId column = expr->column != nullptr ? expr->column : newColumn("sort_key", expr->type);
      if (expr->column == nullptr)
        define(column, expr);
      // A constant orders nothing, and would be read as a position. To distribute by one gathers the rows.
      if (index < by.size())
        block.distributeBy.push_back(column);
      else if (!definitions_.at(column).constant)
        block.orderBy.push_back({column, spelling_.direction(keys[index - by.size()])});
    }
    block.ordersPlainRows = std::exchange(block.stage, Stage::Ordered) == Stage::Rows;
    return block;
  }

  Block build(const Sort &sort, const Rel &rel, const ColumnSet &needed) {
    Block block = order({}, sort.keys, rel, needed);
    block.limit = sort.limit;
    return block;
  }

  Block build(const Distribute &distribute, const Rel &rel, const ColumnSet &needed) {
    Block block = order(distribute.by, distribute.keys, rel, needed);
    block.distributes = true;
    return block;
  }

  Block build(const Transform &transform, const Rel &rel, const ColumnSet &) {
    Block block = open(rel.input(), {Role::Transform, transform.arguments});
    Names names = distinctNames(transform.columns);
    BlockPrinter scope = printer(block);
    std::string text = "SELECT " + spelling_.transform(transform, names, scope);
    return fromSubquery(text + scope.body(), transform.columns, names, "t");
  }

  Spelling &spelling_;
  size_t largestRepeated_;
  Definitions definitions_;
  Arena arena_;
  bool hasClosedAny_ = false;
};

} // namespace

std::string select(const Query &query, Spelling &spelling) {
  // As much as `sum(price * quantity)`, with a cast or two.
  constexpr size_t largestRepeated = 6;
  return SelectBuilder(spelling, largestRepeated).select(query, true);
}

std::optional<std::string> selectWithoutFrom(const Query &query, Spelling &spelling) {
  // With no subquery to fall back on, far more is worth repeating.
  constexpr size_t largestRepeated = 200;
  SelectBuilder builder(spelling, largestRepeated);
  std::string text = builder.select(query, false);
  return builder.hasClosedAny() ? std::nullopt : std::optional(std::move(text));
}

} // namespace eltc::sql
