#pragma once

#include "frontend/bind/Context.h"

namespace eltc::bind {

/// The literal that Hive makes of a number as it is written; null if the number does not fit its suffix.
const ir::Expr *numberLiteral(ir::Builder &builder, std::string_view text, Span span);

/// Reads text as a value of a scalar type, more strictly than a cast: null unless it spells one exactly.
const ir::Expr *strictLiteral(ir::Builder &builder, const std::string &text, Type type, Span span);

/// A constant as a literal of another type; null if its value would change.
const ir::Expr *fittedLiteral(ir::Builder &builder, const ir::Expr *constant, Type type);

/// Some value of a scalar type, for checking what has been given none. Neighbouring ordinals give different ones.
std::optional<std::string> sampleText(ir::Builder &builder, Type type, size_t ordinal);

/// How a constant that is not NULL reads in a name, a path or a partition.
std::string plainText(ir::Builder &builder, const ir::Expr *constant);

/// How a value of the type is written, for a hint: "a date is written 2026-12-24".
std::string formOf(Type type);

} // namespace eltc::bind
