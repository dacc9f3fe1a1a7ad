#pragma once

#include "backend/local/Database.h"
#include "ir/functions/Function.h"

namespace eltc::local {

/// Throws a Failure if only a server can compute the call.
Kernel kernelOf(const ir::Expr &call, const CallSite &site);

/// DuckDB neither folds, merges nor moves a volatile call.
enum class Volatility : uint8_t { Stable, Volatile };

/// Registers a kernel as a scalar function, and returns its name. The function takes only the arguments that are not
/// constant; the kernel is given them all.
std::string registerKernel(Database &database, Kernel kernel, std::span<const Argument> arguments, Type result,
                           Volatility volatility);

struct Operand {
  std::string sql;
  Type type;
};

/// The SQL that applies a kernel to these operands.
std::string callKernel(Database &database, Kernel kernel, const std::vector<Operand> &operands, Type result,
                       Volatility volatility = Volatility::Stable);

} // namespace eltc::local
