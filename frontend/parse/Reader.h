#pragma once

#include "frontend/ast/File.h"
#include "frontend/parse/TokenCursor.h"
#include "ir/support/Arena.h"

namespace eltc::parse {

inline Span spanOf(const antlr4::Token *token) { return tokenOf(token).span; }
inline Span spanOf(antlr4::tree::TerminalNode *token) { return spanOf(token->getSymbol()); }
inline Span spanOf(const antlr4::ParserRuleContext *node) { return spanOf(node->start).through(spanOf(node->stop)); }

/// Whether a syntax error, which has been reported, lies in a stage or a statement.
inline bool isBroken(const antlr4::ParserRuleContext *node) { return node->exception != nullptr; }

/// Turns the generated parser's trees into the AST, and reports what a grammar would put badly.
class Reader {
public:
  Reader(const TokenCursor &tokens, Language language, ast::File &file, Arena &arena, Diagnostics &diagnostics)
      : tokens_(tokens), language_(language), file_(file), arena_(arena), diagnostics_(diagnostics) {}

  void add(G::StatementContext *node);
  void add(G::DdlStatementContext *node);

private:
  // Words and literals
  ast::Name name(const antlr4::Token *token);
  ast::String string(const antlr4::Token *token);
  ast::String read(antlr4::tree::TerminalNode *token) { return string(token->getSymbol()); }
  ast::Name read(G::NameContext *node) { return name(node->start); }
  ast::Names read(G::NamesContext *node);
  ast::QualifiedName read(G::QualifiedNameContext *node);
  int64_t count(const antlr4::Token *number);

  // Types
  ast::TypeName read(G::TypeContext *node);
  Type scalarType(G::TypeContext *node);
  Type sizedType(G::TypeContext *node, TypeKind kind);
  Type containerType(G::TypeContext *node);
  Type structType(G::TypeContext *node);

  // Expressions
  const ast::Expr *make(decltype(ast::Expr::node) node, Span span);
  const ast::Expr *operation(std::string_view op, const antlr4::Token *sign, ast::Exprs operands, Span span,
                             bool negated = false);
  bool deepen(size_t levels, Span span);
  template <typename Node> const ast::Expr *flatChain(Node *node);
  template <typename Node> const ast::Expr *leftChain(Node *node);
  const ast::Expr *prefixed(const std::vector<antlr4::Token *> &signs, const ast::Expr *operand, Span span);
  const ast::Expr *read(G::ExpressionContext *node);
  const ast::Expr *read(G::ConjunctionContext *node);
  const ast::Expr *read(G::NegationContext *node);
  const ast::Expr *read(G::EqualityContext *node);
  const ast::Expr *read(G::ComparisonContext *node);
  const ast::Expr *read(G::BitwiseOrContext *node);
  const ast::Expr *read(G::BitwiseAndContext *node);
  const ast::Expr *read(G::ConcatenationContext *node);
  const ast::Expr *read(G::SumContext *node);
  const ast::Expr *read(G::ProductContext *node);
  const ast::Expr *read(G::BitwiseXorContext *node);
  const ast::Expr *read(G::UnaryContext *node);
  const ast::Expr *read(G::PrimaryContext *node);
  const ast::Expr *read(G::CaseExpressionContext *node);
  const ast::Expr *literal(const antlr4::Token *token);
  const ast::Expr *interval(const ast::Expr *amount, G::IntervalUnitContext *unit, Span span);
  const ast::Expr *assigned(G::ExpressionContext *node);
  ast::Exprs read(G::ExpressionsContext *node);

  // Calls and windows
  const ast::Expr *call(ast::QualifiedName function, G::CallContext *node);
  void readSpecialForm(ast::Call &call, G::CallContext *node);
  void readTimeUnit(ast::Call &call, const antlr4::Token *unit, bool isFloor);
  void readWithinGroup(ast::Call &call, G::CallContext *node);
  ast::Window read(G::WindowSpecificationContext *node);
  ast::Frame::Bound read(G::FrameBoundContext *node);
  std::vector<ast::SortKey> read(G::SortKeysContext *node);

  // Tables
  void reportRepeat(const antlr4::ParserRuleContext *clause);
  ast::Database database(G::NameContext *name, const std::vector<G::DatabaseClauseContext *> &clauses);
  ast::Table table(const std::vector<G::TableKindContext *> &kinds, G::TableContext *node);
  void addClause(ast::Table &table, G::HiveTableClauseContext *node);
  void addClause(ast::Storage &storage, G::StorageClauseContext *node);
  ast::Column column(G::ColumnContext *node, std::vector<ast::Constraint> *constraints);
  ast::Column typedColumn(G::ColumnContext *node, std::vector<ast::Constraint> *constraints);
  template <typename Node> ast::Constraint constraint(Node *node, ast::Names columns);
  ast::Constraint read(G::TableConstraintContext *node);
  ast::Buckets buckets(G::HiveTableClauseContext *node);
  ast::Storage::Delimited delimited(G::StorageClauseContext *node);
  ast::Properties read(G::PropertiesContext *node);
  ast::HBaseTable read(G::HbaseTableContext *node);
  ast::HBaseTable::Column read(G::HbaseColumnContext *node);

  // Pipelines
  const ast::Pipeline *read(G::QueryContext *node);
  std::vector<const ast::Stage *> read(G::StagesContext *node);
  ast::Input read(G::InputContext *node);
  ast::Input read(G::RelationContext *node);
  ast::Exprs read(G::RowContext *node) { return read(node->expressions()); }
  decltype(ast::Stage::node) stage(G::StageContext *node);
  decltype(ast::Stage::node) output(G::OutputContext *node);
  ast::Join read(G::JoinContext *node);
  ast::Group read(G::GroupContext *node);
  ast::LateralView read(G::LateralViewContext *node);
  std::variant<ast::Item, ast::Star> read(G::SelectItemContext *node);
  ast::Item read(G::ItemContext *node);
  const ast::Expr *read(G::ColumnPathContext *node) { return path(node->first, node->path); }
  const ast::Expr *path(G::NameContext *first, const std::vector<G::NameContext *> &rest);
  ast::Assignment read(G::AssignmentContext *node) { return {read(node->target), assigned(node->value)}; }
  ast::Mapping read(G::MappingContext *node);
  ast::Partition read(G::PartitionContext *node);

  // Statements
  decltype(ast::Declaration::node) declaration(G::DeclarationContext *node);
  decltype(ast::Step::node) step(G::StepContext *node);
  decltype(ast::Step::node) create(G::CreateContext *node);
  decltype(ast::Step::node) drop(G::DropContext *node);
  void addBroken(const antlr4::ParserRuleContext *node);
  ast::Source read(G::SourceContext *node);
  ast::Function read(G::FunctionContext *node);
  ast::Test read(G::TestContext *node);
  ast::Test::Line read(G::TestLineContext *node);
  ast::Partition read(G::PartitionRangeContext *node);
  std::vector<ast::TypedName> typedNames(G::TypedNamesContext *node);
  ast::Assignments settings(G::SettingsContext *node);
  void alter(G::DdlStatementContext *node);

  // Optional and repeated parts
  template <typename Node> auto maybe(Node *node) { return node != nullptr ? std::optional(read(node)) : std::nullopt; }

  template <typename Node> auto orEmpty(Node *node) { return node != nullptr ? read(node) : decltype(read(node)){}; }

  template <typename Node> auto all(const std::vector<Node *> &nodes) {
    std::vector<decltype(read(nodes[0]))> results;
    results.reserve(nodes.size());
    for (Node *node : nodes)
      results.push_back(read(node));
    return results;
  }

  std::optional<ast::String> maybe(antlr4::Token *token) {
    return token != nullptr ? std::optional(string(token)) : std::nullopt;
  }

  template <typename T> void once(std::optional<T> &slot, T value, const antlr4::ParserRuleContext *clause) {
    if (slot)
      reportRepeat(clause);
    slot = std::move(value);
  }

  const TokenCursor &tokens_;
  Language language_;
  ast::File &file_;
  Arena &arena_;
  Diagnostics &diagnostics_;
  /// Of the expression being read: no less than the operators that stand above it.
  size_t depth_ = 0;
  /// In Hive's DDL: the last USE, and the tables that an ALTER TABLE may add to.
  std::optional<ast::Name> database_;
  std::vector<ast::Table *> tables_;
};

} // namespace eltc::parse
