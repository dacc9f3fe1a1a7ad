#include "frontend/parse/Reader.h"

#include <llvm/ADT/StringSwitch.h>

#include <algorithm>
#include <array>

namespace eltc::parse {
namespace {

constexpr auto scalarTypes = std::to_array<std::pair<std::string_view, TypeKind>>({
    {"string", TypeKind::String},
    {"int", TypeKind::Int},
    {"integer", TypeKind::Int},
    {"bigint", TypeKind::BigInt},
    {"smallint", TypeKind::SmallInt},
    {"tinyint", TypeKind::TinyInt},
    {"decimal", TypeKind::Decimal},
    {"dec", TypeKind::Decimal},
    {"numeric", TypeKind::Decimal},
    {"double", TypeKind::Double},
    {"float", TypeKind::Float},
    {"real", TypeKind::Float},
    {"boolean", TypeKind::Boolean},
    {"varchar", TypeKind::Varchar},
    {"char", TypeKind::Char},
    {"binary", TypeKind::Binary},
    {"date", TypeKind::Date},
    {"timestamp", TypeKind::Timestamp},
    {"timestamplocaltz", TypeKind::TimestampLocalTZ},
});

void suggestType(Diagnostic &error, std::string_view written) {
  std::string_view foreign = llvm::StringSwitch<std::string_view>(written)
                                 .Cases({"text", "str", "varchar2", "nvarchar", "clob", "uuid", "json"}, "string")
                                 .Cases({"long", "int8", "int64", "bigserial"}, "bigint")
                                 .Cases({"int4", "int32", "serial"}, "int")
                                 .Cases({"short", "int2"}, "smallint")
                                 .Cases({"bool", "bit"}, "boolean")
                                 .Cases({"number", "money"}, "decimal(PRECISION,SCALE)")
                                 .Cases({"float8", "float64"}, "double")
                                 .Cases({"datetime", "datetime2"}, "timestamp")
                                 .Case("timestamptz", "timestamp with local time zone")
                                 .Cases({"blob", "bytes", "bytea", "varbinary"}, "binary")
                                 .Case("list", "array<TYPE>")
                                 .Default("");
  if (!foreign.empty()) {
    error.help("Hive's type for that is `{}`", foreign);
    return;
  }
  std::vector<std::string_view> names;
  names.reserve(scalarTypes.size());
  for (const auto &[name, kind] : scalarTypes)
    names.push_back(name);
  if (error.suggest(written, names).helps.empty())
    error.help(
        "the types are string, varchar(n), char(n), tinyint, smallint, int, bigint, decimal(p,s), float, double, "
        "boolean, date, timestamp, binary, array<T>, map<K,V> and struct<name: T>");
}

} // namespace

ast::TypeName Reader::read(G::TypeContext *node) {
  Type type = !node->fields.empty() ? structType(node) : !node->parts.empty() ? containerType(node) : scalarType(node);
  return {type, spanOf(node)};
}

Type Reader::scalarType(G::TypeContext *node) {
  if (node->ZONE() != nullptr)
    return TypeKind::TimestampLocalTZ;
  ast::Name word = name(node->start);
  if (node->PRECISION() != nullptr && word.text != "double")
    word = {word.text + " precision", spanOf(node)};
  const auto *found = std::ranges::find(scalarTypes, word.text, &std::pair<std::string_view, TypeKind>::first);
  if (found == scalarTypes.end()) {
    suggestType(diagnostics_.error("unknown-type", word.span, "there is no type `{}`", word.text), word.text);
    return {};
  }
  TypeKind kind = found->second;
  if (kind == TypeKind::Decimal || kind == TypeKind::Varchar || kind == TypeKind::Char)
    return sizedType(node, kind);
  if (node->sizes.empty())
    return kind;
  diagnostics_.error("invalid-type", spanOf(node), "`{}` takes no size", word.text)
      .help("write `{}`{}", word.text, kind == TypeKind::String ? ", or `varchar(LENGTH)`" : "");
  return {};
}

Type Reader::sizedType(G::TypeContext *node, TypeKind kind) {
  auto size = [&](size_t index, int absent) {
    int number = absent;
    return index < node->sizes.size() && llvm::StringRef(tokenOf(node->sizes[index]).text()).getAsInteger(10, number)
               ? -1
               : number;
  };
  if (kind == TypeKind::Decimal) {
    int precision = size(0, 10);
    int scale = size(1, 0);
    if (precision < 1 || precision > Type::maxPrecision)
      diagnostics_.error("invalid-type", spanOf(node), "a decimal has from 1 to {} digits", Type::maxPrecision);
    else if (scale < 0 || scale > precision)
      diagnostics_.error("invalid-type", spanOf(node), "the scale of this decimal must be from 0 to {}", precision)
          .help("the first number counts all the digits, and the second those after the point");
    else
      return Type::decimal(precision, scale);
    return {};
  }
  bool isFixed = kind == TypeKind::Char;
  int most = isFixed ? Type::maxCharLength : Type::maxVarcharLength;
  if (int length = size(0, 0); length >= 1 && length <= most && node->sizes.size() == 1)
    return isFixed ? Type::fixedChar(length) : Type::varchar(length);
  diagnostics_.error("invalid-type", spanOf(node), "`{}` takes one length, from 1 to {}", name(node->start).text, most)
      .help("`string` has no limit");
  return {};
}

Type Reader::containerType(G::TypeContext *node) {
  std::vector<Type> parts;
  parts.reserve(node->parts.size());
  for (G::TypeContext *part : node->parts)
    parts.push_back(read(part).type);
  if (std::ranges::find(parts, Type()) != parts.end())
    return {};
  const Token &word = tokenOf(node->start);
  if (word.is(G::UNIONTYPE))
    return Type::unionOf(parts);
  if (word.is(G::ARRAY) && parts.size() == 1)
    return Type::array(parts[0]);
  if (word.is(G::ARRAY))
    diagnostics_.error("invalid-type", spanOf(node), "an array has one type of element").help("write `array<TYPE>`");
  else if (parts.size() != 2)
    diagnostics_.error("invalid-type", spanOf(node), "a map has a key and a value").help("write `map<KEY, VALUE>`");
  else if (!parts[0].isScalar())
    diagnostics_.error("invalid-type", spanOf(node->parts[0]), "the key of a map cannot be {}", parts[0]);
  else
    return Type::map(parts[0], parts[1]);
  return {};
}

Type Reader::structType(G::TypeContext *node) {
  std::vector<Field> fields;
  for (G::FieldContext *field : node->fields) {
    ast::Name label = read(field->name());
    Type type = read(field->type()).type;
    if (std::ranges::find(fields, label.text, &Field::name) != fields.end())
      diagnostics_.error("invalid-type", label.span, "the struct has a field `{}` already", label.text);
    else if (label.text.find_first_of(":,<>();`") != std::string::npos)
      diagnostics_.error("invalid-type", label.span, "Hive cannot keep a field named `{}`", label.text)
          .help("use letters, digits and `_`");
    else if (type)
      fields.push_back({std::move(label.text), type});
  }
  return fields.size() == node->fields.size() ? Type::structOf(std::move(fields)) : Type();
}

} // namespace eltc::parse
