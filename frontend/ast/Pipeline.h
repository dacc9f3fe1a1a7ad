#pragma once

#include "frontend/ast/Table.h"

namespace eltc::ast {

/// What `from`, a join or a set operation reads.
struct Input {
  /// A table, a source or a view.
  struct Named {
    QualifiedName name;
    Exprs arguments;
  };

  struct Values {
    std::vector<Exprs> rows;
    Names columns;
  };

  std::variant<Named, const Pipeline *, Values> node;
  std::optional<Name> alias;
  Span span;
};

struct Join {
  enum class Kind : uint8_t { Inner, Left, Right, Full, Cross, Semi, Anti };
  Kind kind;
  Input input;
  /// Null with `using`, and in a cross join.
  const Expr *on = nullptr;
  Names usingColumns;
};

struct Where {
  const Expr *condition;
};

struct Let {
  Assignments items;
};

/// `name = EXPR`, or a bare expression, which the binder wants to be a column.
struct Item {
  std::optional<Name> name;
  const Expr *value;
};

/// `*`, `c.*`, `* except (x, c.y)`
struct Star {
  std::optional<Name> alias;
  Exprs except;
  Span span;
};

struct Select {
  std::vector<std::variant<Item, Star>> items;
};

struct Group {
  enum class Kind : uint8_t { Plain, Rollup, Cube, Sets };
  Kind kind = Kind::Plain;
  std::vector<Item> keys;
  std::vector<Exprs> sets;
  std::vector<Item> aggregates;
};

struct Distinct {};

struct NamedWindow {
  Name name;
  Window window;
};

struct LateralView {
  bool outer = false;
  const Expr *call;
  std::optional<Name> alias;
  Names columns;
};

struct SetOperation {
  enum class Kind : uint8_t { UnionAll, Union, Intersect, Except };
  Kind kind;
  Input input;
};

struct OrderBy {
  std::vector<SortKey> keys;
};

struct Limit {
  const Expr *count;
};

struct DistributeBy {
  Exprs keys;
};

struct SortBy {
  std::vector<SortKey> keys;
};

struct ClusterBy {
  Exprs keys;
};

struct Transform {
  Exprs arguments;
  String command;
  /// A column without a type is a string.
  std::vector<Column> columns;
};

/// `(k = v, k2)`; in `drop partition`, also `(k < v)`.
struct Partition {
  struct Key {
    Name name;
    /// One of `=  <>  <  <=  >  >=`.
    std::string comparison = "=";
    /// Null for a dynamic key.
    const Expr *value = nullptr;
  };

  std::vector<Key> keys;
  Span span;
};

struct Mapping {
  Assignments items;
  /// Where its `*` stands, if it has one.
  std::optional<Span> star;
  Span span;
};

struct Write {
  enum class Mode : uint8_t { Append, Overwrite, Put };
  Mode mode;
  QualifiedName table;
  std::optional<Partition> partition;
  bool ifNotExists = false;
  std::optional<Mapping> mapping;
};

struct CreateTableAs {
  bool orReplace = false;
  Table table;
};

struct Export {
  bool local = false;
  String path;
  Storage storage;
};

struct Print {};

struct Stage;

struct Check {
  const Expr *condition;
  std::optional<String> message;
  /// The output after `else`, or null.
  const Stage *otherwise = nullptr;
};

struct Branch {
  std::vector<const Stage *> stages;
};

struct Stage {
  std::variant<Error, Join, Where, Let, Select, Group, Distinct, NamedWindow, LateralView, SetOperation, OrderBy, Limit,
               DistributeBy, SortBy, ClusterBy, Transform, Check, Branch, Write, CreateTableAs, Export, Print>
      node;
  Span span;
};

struct Pipeline {
  Input from;
  std::vector<const Stage *> stages;
  Span span;
};

} // namespace eltc::ast
