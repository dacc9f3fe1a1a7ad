#include "frontend/parse/Reader.h"

#include <llvm/Support/SaveAndRestore.h>

namespace eltc::parse {

const ast::Pipeline *Reader::read(G::QueryContext *node) {
  return arena_.make(ast::Pipeline{read(node->input()), read(node->stages()), spanOf(node)});
}

std::vector<const ast::Stage *> Reader::read(G::StagesContext *node) {
  std::vector<const ast::Stage *> stages;
  stages.reserve(node->items.size());
  for (G::StageContext *item : node->items)
    stages.push_back(arena_.make(ast::Stage{isBroken(item) ? ast::Error{} : stage(item), spanOf(item)}));
  return stages;
}

ast::Input Reader::read(G::InputContext *node) {
  if (G::RowsContext *rows = node->rows())
    return {ast::Input::Values{all(rows->items), read(node->names())}, maybe(node->name()), spanOf(node)};
  ast::Input input = read(node->relation());
  if (G::AliasContext *alias = node->alias())
    input.alias = name(alias->stop);
  input.span = spanOf(node);
  return input;
}

ast::Input Reader::read(G::RelationContext *node) {
  if (G::QualifiedNameContext *named = node->qualifiedName())
    return {ast::Input::Named{read(named), orEmpty(node->expressions())}, std::nullopt, spanOf(node)};
  return {read(node->query()), std::nullopt, spanOf(node)};
}

decltype(ast::Stage::node) Reader::stage(G::StageContext *node) {
  using enum ast::SetOperation::Kind;
  switch (node->start->getType()) {
  case G::WHERE:
    return ast::Where{read(node->value)};
  case G::LIMIT:
    return ast::Limit{read(node->value)};
  case G::LET:
    return ast::Let{all(node->assignments()->items)};
  case G::SELECT:
    return ast::Select{all(node->selected)};
  case G::GROUP:
    return read(node->group());
  case G::DISTINCT:
    return ast::Distinct{};
  case G::WINDOW:
    return ast::NamedWindow{read(node->name()), read(node->windowSpecification())};
  case G::LATERAL:
    return read(node->lateralView());
  case G::UNION:
    return ast::SetOperation{node->ALL() != nullptr ? UnionAll : Union, read(node->relation())};
  case G::INTERSECT:
    return ast::SetOperation{Intersect, read(node->relation())};
  case G::EXCEPT:
    return ast::SetOperation{Except, read(node->relation())};
  case G::ORDER:
    return ast::OrderBy{read(node->sortKeys())};
  case G::SORT:
    return ast::SortBy{read(node->sortKeys())};
  case G::DISTRIBUTE:
    return ast::DistributeBy{read(node->expressions())};
  case G::CLUSTER:
    return ast::ClusterBy{read(node->expressions())};
  case G::TRANSFORM: {
    ast::Transform transform{read(node->expressions()), read(node->STRING())};
    for (G::ColumnContext *result : node->columns()->column())
      transform.columns.push_back(column(result, nullptr));
    return transform;
  }
  case G::CHECK: {
    ast::Check check{read(node->expression()), maybe(node->STRING())};
    if (G::OutputContext *otherwise = node->output())
      check.otherwise = arena_.make(ast::Stage{output(otherwise), spanOf(otherwise)});
    return check;
  }
  case G::BRANCH:
    if (node->stages()->items.empty()) {
      diagnostics_.error("empty-branch", spanOf(node), "this branch is empty").help("end it in an output or a check");
      return ast::Error{};
    }
    return ast::Branch{read(node->stages())};
  default:
    if (G::JoinContext *join = node->join())
      return read(join);
    return output(node->output());
  }
}

ast::Join Reader::read(G::JoinContext *node) {
  using enum ast::Join::Kind;
  const Token &word = tokenOf(node->start);
  ast::Join::Kind kind = node->SEMI() != nullptr   ? Semi
                         : node->ANTI() != nullptr ? Anti
                         : word.is(G::LEFT)        ? Left
                         : word.is(G::RIGHT)       ? Right
                         : word.is(G::FULL)        ? Full
                         : word.is(G::CROSS)       ? Cross
                                                   : Inner;
  return {kind, read(node->input()), orEmpty(node->expression()), orEmpty(node->names())};
}

const ast::Expr *Reader::path(G::NameContext *first, const std::vector<G::NameContext *> &rest) {
  llvm::SaveAndRestore depth(depth_);
  if (!deepen(rest.size(), spanOf(first)))
    return make(ast::Error{}, spanOf(first));
  const ast::Expr *result = make(ast::Identifier{read(first)}, spanOf(first));
  for (G::NameContext *member : rest)
    result = make(ast::Member{result, read(member)}, spanOf(first).through(spanOf(member)));
  return result;
}

ast::Item Reader::read(G::ItemContext *node) {
  if (node->value != nullptr)
    return {read(node->first), assigned(node->value)};
  return {std::nullopt, path(node->first, node->path)};
}

std::variant<ast::Item, ast::Star> Reader::read(G::SelectItemContext *node) {
  if (G::StarContext *star = node->star())
    return ast::Star{maybe(node->first), all(star->columnPath()), spanOf(node)};
  if (node->value != nullptr)
    return ast::Item{read(node->first), assigned(node->value)};
  return ast::Item{std::nullopt, path(node->first, node->path)};
}

ast::Group Reader::read(G::GroupContext *node) {
  using enum ast::Group::Kind;
  ast::Group group{.kind = node->ROLLUP() != nullptr ? Rollup
                           : node->CUBE() != nullptr ? Cube
                           : node->SETS() != nullptr ? Sets
                                                     : Plain,
                   .keys = all(node->keys),
                   .aggregates = all(node->aggregates)};
  for (G::GroupingSetContext *set : node->groupingSet())
    group.sets.push_back(set->columnPath() != nullptr ? ast::Exprs{read(set->columnPath())}
                                                      : orEmpty(set->expressions()));
  return group;
}

ast::LateralView Reader::read(G::LateralViewContext *node) {
  G::TableFunctionContext *function = node->tableFunction();
  return {node->OUTER() != nullptr,
          make(ast::Call{read(function->qualifiedName()), orEmpty(function->expressions())}, spanOf(function)),
          maybe(node->label), node->outputs.empty() ? read(node->names()) : all(node->outputs)};
}

decltype(ast::Stage::node) Reader::output(G::OutputContext *node) {
  using enum ast::Write::Mode;
  const Token &word = tokenOf(node->start);
  if (word.is(G::PRINT))
    return ast::Print{};
  if (word.is(G::CREATE))
    return ast::CreateTableAs{node->REPLACE() != nullptr, table(node->tableKind(), node->table())};
  if (word.is(G::EXPORT)) {
    ast::Export result{node->LOCAL() != nullptr, read(node->STRING())};
    for (G::StorageClauseContext *clause : node->storageClause())
      addClause(result.storage, clause);
    return result;
  }
  return ast::Write{word.is(G::APPEND) ? Append
                    : word.is(G::PUT)  ? Put
                                       : Overwrite,
                    read(node->qualifiedName()), maybe(node->partition()), node->ifNotExists() != nullptr,
                    maybe(node->mapping())};
}

ast::Mapping Reader::read(G::MappingContext *node) {
  ast::Mapping mapping{.span = spanOf(node)};
  for (G::MappingItemContext *item : node->items) {
    if (G::AssignmentContext *assignment = item->assignment())
      mapping.items.push_back(read(assignment));
    else
      once(mapping.star, spanOf(item), item);
  }
  return mapping;
}

ast::Partition Reader::read(G::PartitionContext *node) {
  ast::Partition partition{.span = spanOf(node)};
  for (G::PartitionKeyContext *key : node->partitionKey())
    partition.keys.push_back(
        {.name = read(key->name()), .value = key->expression() != nullptr ? assigned(key->expression()) : nullptr});
  return partition;
}

} // namespace eltc::parse
