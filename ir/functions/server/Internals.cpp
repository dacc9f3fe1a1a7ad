#include "ir/functions/server/Server.h"
#include "ir/support/Failure.h"

namespace eltc::server {
namespace {

using enum FunctionKind;

constexpr auto internals = std::to_array<Record>({
    {"$sum0", "The planner's sum, which is 0 for no rows.", {"(integer) -> bigint", "(floating) -> double"}, Aggregate},
    {"assert_true_oom",
     "In Hive's own tests, fails as if out of memory unless the condition holds.",
     {"(boolean condition) -> void"},
     Scalar,
     false},
    {"bucket_number", "Stands for a row's bucket in a plan.", {"() -> string"}, Scalar, false},
    {"cardinality_violation", "Fails a MERGE in which a row matches twice.", {"([any key]...) -> int"}, Scalar, false},
    {"deserialize",
     "Unpacks a message of the metastore's notification log.",
     {"(text message, text format) -> string"}},
    {"enforce_constraint",
     "Fails a write whose row breaks a constraint.",
     {"(boolean condition) -> boolean"},
     Scalar,
     false},
    {"exception_in_vertex_udf",
     "Fails in the chosen tasks of a Tez vertex.",
     {"(any value, const string vertex, [const int|string tasks], [const int|string attempts]) -> bigint"},
     Scalar,
     false},
    {"exception_in_vertex_udaf",
     "Fails in the chosen tasks of a reducing Tez vertex.",
     {"(const string vertex, [const int|string tasks], [const int|string attempts]) -> bigint"},
     Aggregate,
     false},
    {"get_llap_splits",
     "The splits in which LLAP serves a query, with its schema and plan.",
     {"(string query, int count) -> array<struct<type:string,split:binary>>"},
     Table,
     false},
    {"get_splits",
     "The splits in which LLAP serves a query.",
     {"(string query, int count) -> array<struct<split:binary>>"},
     Table,
     false},
    {"get_sql_schema",
     "The columns of a query.",
     {"(string query) -> array<struct<col_name:binary,col_type:binary>>"},
     Table,
     false},
    {"restrict_information_schema", "Whether the information schema is filtered by permissions.", {"() -> boolean"}},
    {"split_map_privs",
     "The names of the privileges in a row of the metastore's flags.",
     {"(string flags) -> array<string>"}},
    {"sq_count_check",
     "Fails a scalar subquery that gives several rows.",
     {"(bigint count, [any marker]) -> boolean"},
     Scalar,
     false},
    {"validate_acid_sort_order",
     "Fails a compaction whose rows are out of order.",
     {"(bigint write, int bucket, bigint row) -> bigint"},
     Scalar,
     false},
});

struct Syntax {
  std::string_view name;
  std::string_view doc;
};

/// `show functions` lists these, but no call by name reaches them.
constexpr auto notCalled = std::to_array<Syntax>({
    {"case", "Hive's name for `case x when ... then ... end`."},
    {"toarray", "Hive's name for `cast(null as array<...>)`."},
    {"tomap", "Hive's name for `cast(null as map<...>)`."},
    {"tostruct", "Hive's name for `cast(null as struct<...>)`."},
    {"windowingtablefunction", "Hive's name for the operator that computes `over (...)`."},
    {"matchpath", "An operator on whole partitions that finds runs of rows; only an `hql` step can use it."},
    {"noop", "An operator on whole partitions, for Hive's own tests."},
    {"noopstreaming", "As `noop`, a row at a time."},
    {"noopwithmap", "As `noop`, with a map phase."},
    {"noopwithmapstreaming", "As `noopwithmap`, a row at a time."},
});

} // namespace

void addInternals(Registry &registry) {
  addRecords(registry, internals);
  for (const Syntax &syntax : notCalled) {
    TypeRule refuse = [&syntax](std::span<const Argument> /*arguments*/, CallTypes & /*types*/) {
      throw Failure("`{}` cannot be called by name", syntax.name).help("{}", syntax.doc);
    };
    registry.add({.name = syntax.name, .doc = syntax.doc, .overloads = {{"([any]...) -> an error", {}, refuse}}});
  }
}

} // namespace eltc::server
