#pragma once

#include "backend/hiveql/Context.h"
#include "backend/sql/Spelling.h"

namespace eltc::hiveql {

/// The value as a constant of exactly this type.
sql::Sql literal(const Value &value, Type type, const Context &context);

/// The type of the shortest literal that converts to this value: `int` for the bigint 5, which is then written `5`.
Type plainestType(const Value &value, Type type);

/// Hive's cast of a scalar.
sql::Sql castTo(const sql::Sql &operand, Type type, const Context &context);

/// `typeName`, but throws a Failure if the version lacks the type.
std::string knownTypeName(Type type, const Context &context);

} // namespace eltc::hiveql
