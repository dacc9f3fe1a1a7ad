#pragma once

#include "ir/functions/Function.h"

namespace eltc {

/// Hive's cast, of the kernel's one argument. Throws a Failure with a remedy if there is no such cast.
Kernel castKernel(Type from, Type to, const Session &session);

/// The same, of one value. It prepares the kernel each time, so it suits constants rather than rows.
Value castValue(const Value &value, Type from, Type to, const Session &session);

/// A scalar that is not NULL, as a cast to string gives it: `TRUE`, `1.0E10`, `1.50`, `2026-01-02 03:04:05.6`.
std::string toText(const Value &value, Type type, const Session &session);

} // namespace eltc
