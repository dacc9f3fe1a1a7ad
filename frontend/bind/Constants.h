#pragma once

#include "frontend/bind/Context.h"

namespace eltc::bind {

/// The value of `$name`.
const ir::Expr *bindParameter(const Place &place, const ast::Name &name);
const ir::Expr *bindParameter(Context &context, ParameterSymbol &symbol, Span use);
/// Stands for any value of the type, in what is only checked.
const ir::Expr *unknownValue(Context &context, Type type, Span span);
/// The same expression, with some value in the place of each unknown one.
const ir::Expr *withSamples(Context &context, const ir::Expr *expr);
ir::Text withSamples(const Context &context, const ir::Text &text);
/// Reports each value or `--keep` that is meant for a parameter which the job does not have.
void checkGivenParameters(Context &context);

/// An expression that reads no row. It has a value, unless it depends on a kept parameter.
/// `what` names it in an error: "a partition's value".
const ir::Expr *bindConstant(const Place &place, const ast::Expr &syntax, std::string_view what, Type type = {});
bool checkDeterministic(const Place &place, const ir::Expr *expr, std::string_view what);
/// Such an expression where its value is needed while compiling. It has one, which is not NULL.
const ir::Expr *requireValue(const Place &place, const ir::Expr *constant, Span span, std::string_view what);
/// Its text, with a hole if it is a kept parameter.
std::optional<ir::Text> textOf(const Place &place, const ir::Expr *constant, Span span, std::string_view what);

/// A string with its insertions made.
std::optional<ir::Text> bindText(const Place &place, const ast::String &string);
/// The same, where no hole can stay. Empty after an error.
std::string bindString(const Place &place, const ast::String &string);
std::optional<std::string> bindString(const Place &place, const std::optional<ast::String> &string);
/// The text of an `hql` step. Nothing can be quoted in it, so an inserted value must be a plain word or number.
std::optional<ir::Text> bindRawHiveQL(const Place &place, const ast::String &string);
/// A path that is not empty.
std::optional<ir::Text> bindPath(const Place &place, const ast::String &path);
/// A path on this machine, made absolute.
std::optional<ir::Text> bindLocalPath(const Place &place, const ast::String &path);
/// A URL as it is, or else a local path.
std::optional<ir::Text> bindResourcePath(const Place &place, const ast::String &path);

} // namespace eltc::bind
