#pragma once

#include "ir/functions/Function.h"

#include <llvm/Support/JSON.h>

namespace eltc::runner {

/// A value that is not NULL, as a query's result shows it: a char is padded, binary is Base64, and a collection is
/// JSON.
std::string valueText(const Value &value, Type type, const Session &session);

void writeJson(llvm::json::OStream &json, const Value &value, Type type, const Session &session);

/// Any bytes as a JSON string: what is not UTF-8 becomes U+FFFD, as in Hive.
llvm::json::Value jsonString(std::string_view text);

} // namespace eltc::runner
