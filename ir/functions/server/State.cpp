#include "ir/functions/server/Server.h"

namespace eltc::server {
namespace {

constexpr auto state = std::to_array<Record>({
    {"current_user", "The user whom the server authenticated.", {"() -> string"}},
    {"logged_in_user", "The user who opened the session.", {"() -> string"}},
    {"current_groups", "The groups of the current user.", {"() -> array<string>"}},
    {"current_database", "The database in use.", {"() -> string"}},
    {"current_schema", "The database in use, by its name in standard SQL.", {"() -> string"}},
    {"current_catalog", "The metastore's catalog in use.", {"() -> string"}},
    {"current_authorizer", "The class that checks permissions.", {"() -> string"}},
    {"version", "Hive's version and revision.", {"() -> string"}},
    {"buildversion", "Hive's version, with who built it and from what.", {"() -> string"}},
    {"in_file",
     "Whether the text is a whole line of a file on the server.",
     {"(text line, const string as string path) -> boolean"}},
    {"surrogate_key",
     "A number for each row written to a transactional table, unique in that table.",
     {"() -> bigint", "(const int write_bits, const int task_bits) -> bigint"},
     FunctionKind::Scalar,
     false},
});

} // namespace

void addState(Registry &registry) { addRecords(registry, state); }

} // namespace eltc::server
