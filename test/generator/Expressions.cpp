#include "test/generator/Expressions.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

namespace eltc::generator {
namespace {

using Patterns = std::vector<const char *>;

const Patterns comparisons = {"@i = #i",
                              "@i < #i",
                              "@i >= #i",
                              "@i <> #i",
                              "@i <= 2",
                              "@i > 0",
                              "@s <> #s",
                              "@i is null",
                              "@i is not null",
                              "@s = #s",
                              "@s > #s",
                              "@s is null",
                              "@b > #i",
                              "@i <= #b",
                              "@b = #b",
                              "@b is not null",
                              "@i = @i",
                              "@s = @s",
                              "@i < @b",
                              "@i <=> @i",
                              "@f",
                              "not @f",
                              "@i in (#i, #i)",
                              "@i not in (#i, $i)",
                              "@i between #i and #i",
                              "@s like 'a%'",
                              "$i > $i",
                              "$s = $s",
                              "$b = $i",
                              "coalesce(@i, #i) = #i",
                              "$i is null",
                              "@i < 3000000000",
                              "@f is not true",
                              "@i > #i and & < #i",
                              "#f"};

const std::map<Kind, Patterns> compounds = {
    {Kind::Int,
     {"($i + $i)", "($i * #i)", "coalesce($i, $i)", "coalesce($i, #i, $i)", "if($f, $i, $i)", "length($s)",
      "case when $f then $i when $f then $i end", "cast($b as int)", "($i % 2)", "nvl(@i, #i)"}},
    {Kind::Big, {"cast($i as bigint)", "($b + $i)", "coalesce($b, $i)", "if($f, $b, $b)"}},
    {Kind::Text, {"concat($s, $s)", "coalesce($s, #s)", "upper($s)", "cast($i as string)", "if($f, $s, $s)"}},
    {Kind::Flag,
     {"($f and $f)", "($f or $f)", "(not $f)", "($f and $f or & and $f)", "($f and $f or $f and $f)",
      "coalesce($f, #f)", "($f is null)"}},
};

} // namespace

const char *typeName(Kind kind) {
  return kind == Kind::Int ? "int" : kind == Kind::Big ? "bigint" : kind == Kind::Text ? "string" : "boolean";
}

Kind anyKind(Choices &choices) { return static_cast<Kind>("iiiissbf"[choices.below(8)]); }

std::string literal(Choices &choices, Kind kind) {
  return kind == Kind::Int    ? choices.among({"1", "2", "0", "3", "1", "2"})
         : kind == Kind::Big  ? choices.among({"1L", "2L", "0L", "3L"})
         : kind == Kind::Text ? choices.among({"'a'", "'b'", "'ab'", "'a'", "'1'"})
                              : choices.among({"true", "false"});
}

std::string literalOrNull(Choices &choices, Kind kind) {
  return choices.percent(20) ? fmt::format("cast(null as {})", typeName(kind)) : literal(choices, kind);
}

std::string namesOf(const Fields &fields) {
  std::string names;
  for (const Field &field : fields)
    names += (names.empty() ? "" : ", ") + field.text;
  return names;
}

std::string Expressions::column(Kind kind) {
  Fields fitting = fields_;
  std::erase_if(fitting, [&](const Field &field) { return field.kind != kind; });
  return fitting.empty() ? literal(choices_, kind) : choices_.among(fitting).text;
}

std::string Expressions::value(Kind kind, int depth) {
  if (depth > 0 && choices_.percent(kind == Kind::Flag ? 10 * depth : 25))
    return fill(choices_.among(compounds.at(kind)), depth - 1);
  if (kind == Kind::Flag) {
    Patterns fitting = comparisons;
    std::erase_if(fitting, [&](std::string_view pattern) {
      size_t first = pattern.find('@');
      return first != pattern.npos &&
             std::ranges::count(fields_, static_cast<Kind>(pattern[first + 1]), &Field::kind) == 0;
    });
    return "(" + fill(choices_.among(fitting), depth - 1) + ")";
  }
  return choices_.percent(15) ? literalOrNull(choices_, kind) : column(kind);
}

Field Expressions::aggregate() {
  static const Fields calls = {{"count(*)", Kind::Big}, {"count($i)", Kind::Big}, {"sum($i)", Kind::Big},
                               {"min($i)", Kind::Int},  {"max($i)", Kind::Int},   {"max($s)", Kind::Text}};
  Field call = choices_.among(calls);
  return {fill(call.text), call.kind};
}

std::string Expressions::fill(std::string_view pattern, int depth) {
  std::string text;
  std::string first;
  for (size_t next = 0; next < pattern.size(); ++next) {
    char mark = pattern[next];
    if (mark != '$' && mark != '@' && mark != '#') {
      text += mark == '&' ? first : std::string(1, mark);
      continue;
    }
    auto kind = static_cast<Kind>(pattern[++next]);
    std::string part = mark == '$' ? value(kind, depth) : mark == '@' ? column(kind) : literal(choices_, kind);
    first = first.empty() ? part : first;
    text += part;
  }
  return text;
}

} // namespace eltc::generator
