#include "backend/hiveql/functions/Respellings.h"

#include "backend/hiveql/Literals.h"
#include "backend/hiveql/Quoting.h"
#include "backend/hiveql/functions/NullLogic.h"
#include "backend/hiveql/functions/Times.h"
#include "ir/types/Conversion.h"

#include <fmt/ranges.h>
#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

#include <array>
#include <variant>

namespace eltc::hiveql {
namespace {

using namespace ir;

/// Gives a form, or nothing to leave the call to the rules below it.
using Rule = Form (*)(const Call &);

struct Respelling {
  /// Their names, between blanks. One that ends in `_` stands for all that start so.
  std::string_view functions;
  Versions versions;
  std::variant<std::string_view, Rule> form;

  bool covers(llvm::StringRef name) const {
    return llvm::any_of(llvm::split(functions, ' '),
                        [&](llvm::StringRef own) { return own.ends_with('_') ? name.starts_with(own) : name == own; });
  }
};

Form missing(const Call &call) { call.refuse(fmt::format("has no function `{}`", call.name())); }

/// Vectorized, and in Hive 2, a blank beside the digits gives NULL.
Form textToInteger(const Call &call) {
  const Expr &text = call.argument(0);
  bool isTrimmed = text.function != nullptr && text.function->name == "trim" && text.arguments.size() == 1;
  if (!text.type.isText() || !call.expr.type.isInteger() || text.kind == ExprKind::Variable || isTrimmed)
    return {};
  return fmt::format("CAST(trim(#0) AS {})", typeName(call.expr.type));
}

/// A cast drops the zeros at the end of the fraction.
Form decimalToText(const Call &call) {
  if (!call.type(0).is(TypeKind::Decimal) || !call.expr.type.isText())
    return {};
  int scale = call.type(0).scale();
  Form text = fmt::format("format_number(#0, '0{}{}')", scale > 0 ? "." : "", std::string(scale, '0'));
  return call.expr.type.is(TypeKind::String) ? text : castTo({text}, call.expr.type, call.context).text;
}

/// The optimizer takes such a cast to lose nothing, and drops it under another.
Form numberToShortText(const Call &call) {
  Type from = call.type(0);
  Type to = call.expr.type;
  constexpr int signZeroAndPoint = 3;
  bool mayCut =
      from.isNumber() && to.isText() && !to.is(TypeKind::String) &&
      (from.isFloating() || asDecimal(from).precision() + (from.isInteger() ? 1 : signZeroAndPoint) > to.length());
  return mayCut ? fmt::format("CAST(concat(#0) AS {})", typeName(to)) : "";
}

/// Only the empty string is false.
Form textToBoolean(const Call &call) {
  bool applies = call.type(0).isText() && call.expr.type.is(TypeKind::Boolean);
  return applies ? "(lower(#0) NOT IN ('', '0', 'false', 'no', 'off'))" : "";
}

/// The optimizer takes a small literal for an int, and the result then does not wrap round.
Form smallArithmetic(const Call &call) {
  Type type = call.expr.type;
  if (!type.isInteger() || type.kind() >= TypeKind::Int || (call.known(0) == nullptr && call.known(1) == nullptr))
    return {};
  return fmt::format("CAST(CAST(#0 AS INT) {} CAST(#1 AS INT) AS {})", call.name(), typeName(type));
}

/// The optimizer takes `x AND NOT x` for false, even where x is NULL.
Form contradiction(const Call &call) {
  std::vector<Form> terms;
  bool found = false;
  for (size_t index = 0; index < call.count(); ++index) {
    const Expr &term = call.argument(index);
    bool contradicts = term.is(Op::Not) &&
                       llvm::any_of(call.expr.arguments, [&](auto *other) { return equal(other, term.arguments[0]); });
    terms.push_back(fmt::format(fmt::runtime(contradicts ? "if(#{0}, true, #{0})" : "@{0}"), index));
    found |= contradicts;
  }
  return found ? fmt::format("({})", fmt::join(terms, " AND ")) : "";
}

/// The optimizer takes a collection to be never NULL.
Form collectionIsNull(const Call &call) {
  Type type = call.type(0);
  if (type.is(TypeKind::Array) || type.is(TypeKind::Map))
    return call.expr.is(Op::IsNull) ? "(size(#0) < 0)" : "(size(#0) >= 0)";
  if (!type.isScalar())
    call.context.need(setting::nullableStructs);
  return {};
}

/// The empty string is found in itself.
Form instr(const Call &call) {
  if (call.count() > 2)
    call.refuse("has no `instr` with a start", "use `locate(part, s, start)`");
  const Value *part = call.known(1);
  return part != nullptr && !part->string().empty() ? "" : "least(instr(#0, #1), length(#0))";
}

Form trimOfCharacters(const Call &call) {
  if (call.count() == 1)
    return {};
  const Value *characters = call.known(1);
  if (characters == nullptr || characters->string().empty())
    call.refuse(fmt::format("can `{}` only characters that are known while compiling", call.name()));
  std::string run = "[";
  for (char character : characters->string())
    run += llvm::isPunct(character) ? std::string{'\\', character} : std::string{character};
  run += "]+";
  std::string pattern = call.name() == "ltrim"   ? "^" + run
                        : call.name() == "rtrim" ? run + "\\z"
                                                 : fmt::format("^{0}|{0}\\z", run);
  return fmt::format("regexp_replace(#0, {}, '')", formLiteral(pattern));
}

Form likeList(const Call &call) {
  std::vector<Form> tests;
  std::vector<Form> nullTests;
  for (size_t index = 1; index < call.count(); ++index) {
    tests.push_back(fmt::format("@0 LIKE @{}", index));
    nullTests.push_back(fmt::format("@{} IS NULL", index));
  }
  return fmt::format("if({}, #null, {})", fmt::join(nullTests, " OR "),
                     fmt::join(tests, call.name() == "likeany" ? " OR " : " AND "));
}

/// Vectorized, a backslash in a pattern is matched as it stands.
Form likeWithEscape(const Call &call) {
  if (const Value *pattern = call.known(1); pattern != nullptr && pattern->string().find('\\') != std::string::npos)
    call.context.need(setting::rowAtATime);
  return {};
}

/// Vectorized, the result keeps the blanks that pad a char.
Form caseOfChar(const Call &call) {
  if (call.type(0).is(TypeKind::Char))
    call.context.need(setting::rowAtATime);
  return {};
}

/// It takes one key, and gives a tinyint.
Form groupingBits(const Call &call) {
  std::vector<Form> bits;
  for (size_t index = 0; index < call.count(); ++index)
    bits.push_back(fmt::format("grouping(#{}) * {}L", index, uint64_t{1} << (call.count() - 1 - index)));
  return call.count() == 1 ? "CAST(grouping(#0) AS BIGINT)" : fmt::format("({})", fmt::join(bits, " + "));
}

Form arrayJoin(const Call &call) {
  bool joinsStrings = call.count() == 2 && call.type(0).element().is(TypeKind::String);
  return joinsStrings ? "if(size(#0) > 0, concat_ws(#1, #0), #null)" : missing(call);
}

Form equalityOfCollections(const Call &call) {
  if (!call.type(0).isScalar())
    call.refuse(fmt::format("cannot compare values of {}", call.type(0)), "compare their parts");
  return {};
}

Form maskHash(const Call &call) { return call.type(0).is(TypeKind::String) ? "sha2(#0, 256)" : missing(call); }

Form castWithFormat(const Call &call) { return fmt::format("CAST(#1 AS {} FORMAT #2)", typeName(call.expr.type)); }

/// The first row that gives a form counts.
constexpr auto respellings = std::to_array<Respelling>({
    // Syntax.
    {"cast_format", since(4), castWithFormat},
    {"internal_interval", everyVersion, interval},

    // What a version lacks, or cannot run.
    {"approx_distinct array_distinct array_except array_intersect array_min array_remove "
     "array_slice array_union bucket_number buildversion cast_format compute_bit_vector_fm compute_bit_vector_hll "
     "current_catalog deserialize json_read ndv_compute_bit_vector percentile_cont percentile_disc split_map_privs "
     "surrogate_key tumbling_window typeof ds_ st_",
     until(3), missing},
    {"assert_true_oom current_authorizer current_groups datetime_legacy_hybrid_calendar enforce_constraint "
     "murmur_hash restrict_information_schema to_epoch_milli width_bucket",
     only(2), missing},
    {"sinh cosh tanh", until(3),
     [](const Call &call) {
       return fmt::format("if(#0 IS NULL, #null, CAST(reflect('java.lang.Math', '{}', coalesce(#0, 0D)) AS DOUBLE))",
                          call.name());
     }},
    {"array_max", until(3), "sort_array(#0)[size(#0) - 1]"},
    {"array_join", until(3), arrayJoin},
    {"= <> <=>", until(3), equalityOfCollections},
    {"current_schema", until(3), "current_database()"},
    {"quote", until(3), R"(concat('\'', replace(#0, '\'', '\\\''), '\''))"},
    {"trim ltrim rtrim", until(3), trimOfCharacters},
    {"istrue", only(2), "coalesce(#0, false)"},
    {"isfalse", only(2), "(NOT coalesce(#0, true))"},
    {"isnottrue", only(2), "(NOT coalesce(#0, false))"},
    {"isnotfalse", only(2), "coalesce(#0, true)"},
    {"likeany likeall", only(2), likeList},
    {"grouping", only(2), groupingBits},
    {"nullif", only(2), "if(@0 = @1, #null, #0)"},
    {"udftoboolean udftobyte udftoshort udftointeger udftolong udftofloat udftodouble udftostring", everyVersion, "@0"},

    // Other answers.
    {"cast", everyVersion, textToInteger},
    {"cast", since(4), numberToShortText},
    {"cast", until(3), decimalToText},
    {"cast", until(3), textToTime},
    {"cast", only(2), textToBoolean},
    {"+ - *", until(3), smallArithmetic},
    {"and", until(3), contradiction},
    {"isnull isnotnull", until(3), collectionIsNull},
    {"isnull isnotnull coalesce", since(3), nullTestOfQuotient},
    {"or", since(4), outsideOfBounds},
    {"instr", until(3), instr},
    {"like", since(3), likeWithEscape},
    {"lower upper", since(3), caseOfChar},
    {"asin", only(2), "if(abs(#0) > 1 AND CAST(#0 AS STRING) <> 'NaN', #null, asin(#0))"},
    {"acos", only(2), "if(abs(#0) > 1 AND CAST(#0 AS STRING) <> 'NaN', #null, acos(#0))"},
    {"mask_hash", only(2), maskHash},

    // Dates and times.
    {"cast from_unixtime unix_timestamp to_unix_timestamp date_format", everyVersion, noteTimeZone},
    {"trunc", since(4), truncOfDate},
    {"year quarter month day dayofmonth dayofweek to_date date_add date_sub last_day next_day trunc", until(3), ofDate},
    {"weekofyear", until(3), weekOfYear},
    {"datediff", until(3), ofTwoDates},
    {"hour minute second from_utc_timestamp to_utc_timestamp", until(3), ofTimestamp},
    {"months_between", until(3), ofTwoTimestamps},
    {"add_months", until(3), addMonths},
    {"date_format", until(3), dateFormat},
    {"from_unixtime", until(3), fromUnixTime},
    {"unix_timestamp to_unix_timestamp", until(3), unixTimestamp},
});

} // namespace

Form respelling(const Call &call) {
  if (call.expr.function->userCode != nullptr)
    return {};
  for (const Respelling &row : respellings) {
    if (!call.context.has(row.versions) || !row.covers(call.name()))
      continue;
    const auto *rule = std::get_if<Rule>(&row.form);
    if (Form form = rule != nullptr ? (*rule)(call) : Form(std::get<std::string_view>(row.form)); !form.empty())
      return form;
  }
  return {};
}

} // namespace eltc::hiveql
