#pragma once

#include "backend/hiveql/Context.h"
#include "ir/nodes/Command.h"

// The clauses that several statements share. Each throws a Failure for what the version lacks.

namespace eltc::hiveql {

std::string createTable(const ir::Table &table, bool ifNotExists, Context &context);

/// Names, types and comments, in parentheses.
std::string columnList(std::span<const ir::TableColumn> columns, Context &context);

/// ROW FORMAT and STORED AS, each after a line break.
std::string storageClauses(const ir::Storage &storage, const Context &context);

/// `('key' = 'value', ...)`.
std::string propertyList(const ir::Properties &properties);

std::string partitionValue(const ir::Text &value, Type type);

/// ` PARTITION (k = 'v', k2)`, in which the keys without a value follow the others. Nothing for a table without any.
std::string partitionClause(const ir::Table &table, const ir::PartitionValues &values);

} // namespace eltc::hiveql
