#pragma once

#include "ir/nodes/Text.h"
#include "ir/types/Type.h"
#include "ir/types/Value.h"

#include <optional>

namespace eltc::ir {

/// Between `'`, with `${name}` for a variable.
std::string spellText(const Text &text);

/// Reads what `spellText` writes from the start of `rest`, and drops it there. Throws a Failure.
Text takeText(std::string_view &rest);

/// A scalar that is not NULL, without its type: `true`, `-1.5`, `'a'`, `'2026-12-24'`. Nothing is rounded away.
std::string spellValue(const Value &value, Type type);

/// Reads what `spellValue` writes, less the quotes.
std::optional<Value> readValue(const std::string &text, Type type);

} // namespace eltc::ir
