#pragma once

#include "frontend/ast/Pipeline.h"

namespace eltc::ast {

struct Import {
  String path;
};

struct Use {
  Name database;
};

struct Param {
  Name name;
  TypeName type;
  /// Null if it must be given.
  const Expr *defaultValue = nullptr;
};

struct Database {
  Name name;
  std::optional<String> named;
  std::optional<String> comment;
  std::optional<String> location;
  std::optional<String> managedLocation;
  Properties properties;
};

struct HBaseTable {
  struct Column {
    Name name;
    TypeName type;
    bool key = false;
    bool cellTimestamp = false;
    std::optional<Name> family;
    std::optional<String> named;
    std::optional<Name> encoding;
    std::optional<String> comment;
  };

  struct Family {
    Name name;
    Assignments options;
  };

  QualifiedName name;
  std::optional<String> named;
  std::vector<Column> columns;
  std::vector<Family> families;
};

struct Source {
  QualifiedName name;
  std::optional<String> named;
  std::vector<Column> columns;
  /// A connection's name, or a file's path.
  std::variant<Name, String> origin;
  Assignments options;
};

struct TypedName {
  Name name;
  TypeName type;
};

struct View {
  QualifiedName name;
  std::vector<TypedName> parameters;
  const Pipeline *pipeline;
};

struct Function {
  QualifiedName name;
  bool aggregate = false;
  std::vector<TypedName> parameters;
  /// After `=`. Null for a UDF, which has the rest instead.
  const Expr *body = nullptr;
  std::optional<TypeName> returns;
  std::vector<TypedName> returnsTable;
  std::optional<String> className;
  std::vector<String> jars;
  /// After `local`, or null.
  const Expr *standIn = nullptr;
};

struct Test {
  /// `t (columns) values ...`, `t from 'file'` or `t empty`.
  struct Rows {
    QualifiedName table;
    Names columns;
    std::vector<Exprs> values;
    std::optional<String> file;
  };

  struct Given : Rows {};
  struct Expect : Rows {};

  struct Run {
    Names maps;
    Assignments parameters;
  };

  struct ExpectError {
    String text;
  };

  struct Line {
    std::variant<Given, Run, Expect, ExpectError> node;
    Span span;
  };

  String title;
  std::vector<Line> lines;
};

/// A declaration that did not parse. Its name keeps its uses from being reported too. Without one, as for an import,
/// any name may be lost.
struct BrokenDeclaration {
  std::optional<QualifiedName> name;
};

struct Declaration {
  std::variant<BrokenDeclaration, Import, Use, Param, Database, Table, HBaseTable, Source, View, Function, Test> node;
  Span span;
};

struct Map {
  std::optional<Name> name;
  const Pipeline *pipeline;
};

enum class ObjectKind : uint8_t { Database, Table, View };

struct Create {
  ObjectKind kind;
  bool orReplace = false;
  bool ifNotExists = false;
  std::vector<QualifiedName> names;
  Assignments with;
};

struct Drop {
  ObjectKind kind;
  bool ifExists = false;
  std::vector<QualifiedName> names;
  bool cascade = false;
  bool purge = false;
};

struct CreatePartition {
  bool orReplace = false;
  bool ifNotExists = false;
  QualifiedName table;
  Partition partition;
  std::optional<String> location;
  Assignments with;
};

struct DropPartition {
  bool ifExists = false;
  QualifiedName table;
  /// One or more, between commas.
  std::vector<Partition> partitions;
  bool purge = false;
};

struct AlterTable {
  QualifiedName table;
};

struct Clear {
  QualifiedName table;
  std::vector<Partition> partitions;
};

struct Load {
  bool local = false;
  String path;
  bool overwrite = false;
  QualifiedName table;
  std::optional<Partition> partition;
};

struct Repair {
  QualifiedName table;
};

struct Analyze {
  QualifiedName table;
  std::optional<Partition> partition;
};

struct Set {
  /// With its case kept, whether it was quoted or not.
  String key;
  const Expr *value;
};

struct Add {
  bool jar = false;
  String path;
};

struct Hql {
  String text;
};

struct Step {
  /// A step that did not parse is a BrokenDeclaration, named for the table that its `create table` would declare.
  std::variant<BrokenDeclaration, Map, Create, Drop, CreatePartition, DropPartition, AlterTable, Clear, Load, Repair,
               Analyze, Set, Add, Hql>
      node;
  /// After `try`, which the span includes.
  bool mayFail = false;
  Span span;
};

struct File {
  const SourceFile *source;
  std::vector<const Declaration *> declarations;
  std::vector<const Step *> steps;
  std::vector<Span> comments;
};

} // namespace eltc::ast
