#pragma once

#include "ir/support/Source.h"
#include "ir/types/Type.h"

#include <optional>
#include <string>
#include <variant>
#include <vector>

/// The job as it is written. Nodes live in an Arena; a pointer is null only where a comment says so.
namespace eltc::ast {

/// In lower case, without backticks.
struct Name {
  std::string text;
  Span span;
};

using Names = std::vector<Name>;

struct QualifiedName {
  std::optional<Name> database;
  Name name;

  Span span() const { return database ? database->span.through(name.span) : name.span; }
};

/// A string literal with its escapes decoded. In Hive's own DDL it has no insertions.
struct String {
  /// `${name}` or `${name:pattern}`.
  struct Insertion {
    Name parameter;
    std::optional<std::string> pattern;
  };

  std::vector<std::variant<std::string, Insertion>> pieces;
  Span span;
};

/// No type if it was wrong, which the parser has reported.
struct TypeName {
  Type type;
  Span span;
};

struct Expr;
struct Pipeline;
using Exprs = std::vector<const Expr *>;

struct SortKey {
  const Expr *expr;
  bool descending = false;
  std::optional<bool> nullsFirst;
};

struct Frame {
  struct Bound {
    enum class Kind : uint8_t { UnboundedPreceding, Preceding, CurrentRow, Following, UnboundedFollowing };
    Kind kind;
    int64_t offset = 0;
  };

  bool rows = false;
  Bound start;
  /// The current row, if only a start is written.
  Bound end;
  Span span;
};

/// `over w`, `over (w order by a)` or `over (partition by ...)`.
struct Window {
  std::optional<Name> base;
  Exprs partitionBy;
  std::vector<SortKey> orderBy;
  std::optional<Frame> frame;
  Span span;
};

/// Stands for text that did not parse, which the parser has reported.
struct Error {};

struct Null {};

struct Boolean {
  bool value;
};

/// As written, with its suffix: `1`, `1L`, `1.5`, `2BD`, `1e3`. A sign is an operator.
struct Number {
  std::string text;
};

/// `date '...'`, `timestamp '...'` or `timestamplocaltz '...'`.
struct TypedString {
  Type type;
  String text;
};

/// `interval '1' day`, `interval (n) month`, `interval '1-2' year to month`.
struct Interval {
  enum class Unit : uint8_t { Year, Month, YearToMonth, Day, Hour, Minute, Second, DayToSecond };
  const Expr *amount;
  Unit unit;
};

/// `$name`
struct Parameter {
  Name name;
};

struct Identifier {
  Name name;
};

/// `base.name`: a column of an alias, or a field.
struct Member {
  const Expr *base;
  Name name;
};

/// Hive's special forms are calls too: `current_date`; `extract(week from x)` is `weekofyear(x)`; `floor(x to hour)` is
/// `floor_hour(x)`; `trim(leading 'a' from s)` is `ltrim(s, 'a')`; `substring(s from 1 for 2)` is `substring(s, 1, 2)`.
struct Call {
  QualifiedName function;
  Exprs arguments;
  bool distinct = false;
  /// `count(*)`
  bool star = false;
  /// `ignore nulls`
  bool ignoreNulls = false;
  /// Null without `over`.
  const Window *over = nullptr;
};

/// An operator, by the name of its function, or for the few that have none by a name of its own:
///
///     or  and                         with all the operands of a chain
///     not  negative  positive  ~
///     =  <>  <  <=  >  >=  <=>        `==`, `!=` and `is [not] distinct from` are among these
///     +  -  *  /  %  div  &  |  ^  ||
///     isnull  istrue  isfalse         `is unknown` is isnull
///     like  rlike  between  index
///     in  like any  like all          the value, then the list
struct Operation {
  Name op;
  Exprs operands;
  /// `not in`, `not like`, `not between`, `is not null`, `is distinct from`, ...
  bool negated = false;
};

/// `(a, b)`
struct Tuple {
  Exprs items;
};

struct Cast {
  const Expr *operand;
  /// Absent in `cast(x)`.
  std::optional<TypeName> type;
  /// `cast(x as date format 'yyyy-mm-dd')`
  std::optional<String> format;
};

struct Case {
  struct When {
    const Expr *test;
    const Expr *result;
  };

  /// Both may be null.
  const Expr *subject = nullptr;
  const Expr *otherwise = nullptr;
  std::vector<When> whens;
};

struct Subquery {
  enum class Kind : uint8_t { Scalar, Exists, In };
  Kind kind;
  const Pipeline *pipeline;
  /// The value before `in`; otherwise null.
  const Expr *operand = nullptr;
  /// `not in`
  bool negated = false;
};

struct Expr {
  std::variant<Error, Null, Boolean, Number, String, TypedString, Interval, Parameter, Identifier, Member, Call,
               Operation, Tuple, Cast, Case, Subquery>
      node;
  Span span;

  template <typename T> const T *as() const { return std::get_if<T>(&node); }
};

} // namespace eltc::ast
