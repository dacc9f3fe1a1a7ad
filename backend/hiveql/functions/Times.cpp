#include "backend/hiveql/functions/Times.h"

#include "backend/hiveql/functions/Patterns.h"
#include "ir/functions/time/Interval.h"
#include "ir/kernels/Cast.h"
#include "ir/kernels/TimeZone.h"

#include <llvm/ADT/StringRef.h>
#include <llvm/Support/DJB.h>

namespace eltc::hiveql {
namespace {

const std::string &zoneOf(const Call &call) { return call.context.builder.session().timeZone; }

/// Whether the version converts in UTC, and the job does not.
bool needsShift(const Call &call) { return !call.context.has(has::machineTimeZone) && zoneOf(call) != "UTC"; }

Form dateOfText(const Call &call, const Form &text) {
  constexpr std::string_view anyYear = R"(\d{4}-(?:(?:0?[1-9]|1[0-2])-(?:0?[1-9]|1\d|2[0-8]))"
                                       R"(|(?:0?[13-9]|1[0-2])-(?:29|30)|(?:0?[13578]|1[02])-31))";
  constexpr std::string_view leapDay =
      R"((?:\d\d(?:0[48]|[2468][048]|[13579][26])|(?:[02468][048]|[13579][26])00)-0?2-29)";
  std::string valid = fmt::format(R"(^0{{0,3}}({}|{})(?!\d))", anyYear, leapDay);
  return call.macro("strict_date",
                    fmt::format("CAST(regexp_extract(concat('000', trim(#0)), {}, 1) AS DATE)", formLiteral(valid)),
                    text);
}

/// Without a valid time, the text is its date's midnight.
Form timestampOfText(const Call &call, const Form &text) {
  Form spaced = R"(regexp_replace(regexp_replace(trim(#0), '(T\\d\\d:\\d\\d)$', '$1:00'), 'T(?=[\\d:.]+$)', ' '))";
  std::string time = R"( (?:[01]?\d|2[0-3]):[0-5]?\d:[0-5]?\d(?:\.\d{1,9})?(?![\d:]))";
  Form body = fmt::format("CAST(concat({}, regexp_extract(concat({}, ' 00:00:00'), {}, 0)) AS TIMESTAMP)",
                          dateOfText(call, "#0"), spaced, formLiteral(time));
  return call.macro("strict_timestamp", body, text);
}

/// The text, or '' unless it ends in a valid time of day.
Form onlyWithTime(const Form &text) {
  std::string whole =
      R"(^\s*[-\d]+(?: (?:[01]?\d|2[0-3])(?::[0-5]?\d){2}|T(?:[01]\d|2[0-3])(?::[0-5]\d){1,2})(?:\.\d{1,9})?\s*$)";
  return fmt::format("regexp_extract({}, {}, 0)", text, formLiteral(whole));
}

/// The argument, so that every version reads it as Hive 4 reads a value of the type.
Form readAs(const Call &call, size_t index, TypeKind kind) {
  Form given = fmt::format("#{}", index);
  // Hive 2 finds no time in a date.
  if (call.type(index).is(TypeKind::Date) && kind == TypeKind::Timestamp)
    return fmt::format("CAST({} AS TIMESTAMP)", given);
  // Whoever fills in a variable is trusted.
  if (!call.type(index).isText() || call.argument(index).kind == ir::ExprKind::Variable)
    return given;
  if (const Value *text = call.known(index)) {
    Value read = castValue(*text, TypeKind::String, kind, call.context.builder.session());
    if (!read.isNull() && toText(read, kind, {}) == text->string())
      return given;
  }
  return kind == TypeKind::Date ? dateOfText(call, given) : timestampOfText(call, given);
}

Form withFirstRead(const Call &call, size_t count, TypeKind kind) {
  std::vector<Form> arguments;
  bool changed = false;
  for (size_t index = 0; index < count; ++index)
    changed |= !arguments.emplace_back(readAs(call, index, kind)).starts_with('#');
  return changed ? call.with(arguments) : "";
}

const std::string &patternAt(const Call &call, size_t index) {
  const Value *pattern = call.known(index);
  if (pattern == nullptr)
    call.refuse("reads date patterns in another way, so this one must be known while compiling");
  return pattern->string();
}

Form printingPattern(const Call &call, size_t index) {
  std::optional<std::string> simple = simplePattern(patternAt(call, index));
  if (!simple || (needsShift(call) && simple->find_first_of("ZX") != std::string::npos))
    call.refuse(fmt::format("has no pattern that prints what {:?} does", patternAt(call, index)));
  return formLiteral(*simple);
}

/// The text as a timestamp. As in Hive 4, a day past the end of its month is that month's last.
Form parsed(const Call &call, const std::string &pattern) {
  std::optional<PatternReader> reader = readerOf(pattern);
  if (!reader)
    call.refuse(fmt::format("reads more text with the pattern {:?} than Hive 4 does", pattern),
                "only a pattern of a whole date, in numbers or with `MMM`, can be made strict");
  Form iso = fmt::format("regexp_replace(regexp_extract(#0, {0}, 0), {0}, {1})", formLiteral(reader->regex),
                         formLiteral(reader->replacement));
  if (reader->namesMonth)
    iso =
        call.macro("numbered_month",
                   "concat(substr(#0, 1, 5), "
                   "(instr('janfebmaraprmayjunjulaugsepoctnovdec', lower(substr(#0, 6, 3))) + 2) DIV 3, substr(#0, 9))",
                   iso);
  constexpr std::string_view clamped =
      R"(CAST(concat(least(date_add(regexp_replace(#0, '\\d+ .*', '1'), CAST(regexp_extract(#0, '(\\d+) ', 1) AS INT) - 1), )"
      R"(CAST(last_day(regexp_replace(#0, '\\d+ .*', '1')) AS DATE)), regexp_extract(#0, ' .*', 0)) AS TIMESTAMP))";
  Form body = call.macro("clamped_timestamp", Form(clamped), iso);
  return call.macro(fmt::format("parse_{:08x}", llvm::djbHash(pattern)), body, "#0");
}

/// Fails unless the server's clocks show the job's time, in winter and in summer.
std::string zoneCheck(const Call &call) {
  TimeZone zone(zoneOf(call));
  auto shows = [&](int64_t seconds) {
    Timestamp shown = zone.toWallClock({seconds * 1'000'000});
    return fmt::format("from_unixtime({}) = '{}'", seconds, toText(shown, TypeKind::Timestamp, {}));
  };
  return fmt::format("SELECT assert_true({}\n  AND {}) AS same_time_zone", shows(1'704'067'200), shows(1'719'792'000));
}

} // namespace

Form interval(const Call &call) {
  return "INTERVAL (#1) " + llvm::StringRef(intervalUnitNames.at(call.known(0)->integer())).upper();
}

Form noteTimeZone(const Call &call) {
  bool isZoned = call.count() > 0 && call.type(0).is(TypeKind::TimestampLocalTZ);
  if (call.expr.is(Op::Cast) || call.name() == "date_format") {
    const Value *pattern = call.known(1);
    bool showsZone =
        call.count() > 1 && (pattern == nullptr || pattern->string().find_first_of("VzOXxZ") != std::string::npos);
    if (!isZoned && !showsZone && !call.expr.type.is(TypeKind::TimestampLocalTZ))
      return {};
  }
  if (call.context.has(has::machineTimeZone))
    call.context.needs.preparations.push_back(zoneCheck(call));
  else if (call.context.has(has::sessionTimeZone) || isZoned || call.expr.is(Op::Cast))
    call.context.need({"hive.local.time.zone", zoneOf(call)});
  return {};
}

Form truncOfDate(const Call &call) { return call.type(0).is(TypeKind::Date) ? call.with({"CAST(#0 AS STRING)"}) : ""; }

Form textToTime(const Call &call) {
  TypeKind kind = call.expr.type.kind();
  if (!call.type(0).isText() || (kind != TypeKind::Date && kind != TypeKind::Timestamp))
    return {};
  Form read = readAs(call, 0, kind);
  return read.starts_with('#') ? "" : read;
}

Form ofDate(const Call &call) { return withFirstRead(call, 1, TypeKind::Date); }
Form ofTwoDates(const Call &call) { return withFirstRead(call, 2, TypeKind::Date); }
Form ofTimestamp(const Call &call) { return withFirstRead(call, 1, TypeKind::Timestamp); }
Form ofTwoTimestamps(const Call &call) { return withFirstRead(call, 2, TypeKind::Timestamp); }

/// Weeks up to 1582 are counted in the Julian calendar. The Gregorian one repeats after 400 years.
Form weekOfYear(const Call &call) {
  return fmt::format("weekofyear(date_add({}, 146097))", readAs(call, 0, TypeKind::Date));
}

Form addMonths(const Call &call) {
  if (call.count() < 3)
    return ofDate(call);
  if (!call.context.has(since(3)))
    call.refuse("has no `add_months` with a pattern", "use `date_format(add_months(...), pattern)` for a date");
  return ofTimestamp(call);
}

Form dateFormat(const Call &call) {
  return call.with({readAs(call, 0, TypeKind::Timestamp), printingPattern(call, 1)});
}

Form fromUnixTime(const Call &call) {
  Form pattern = call.count() > 1 ? printingPattern(call, 1) : "'yyyy-MM-dd HH:mm:ss'";
  if (needsShift(call))
    return fmt::format("date_format(from_utc_timestamp(from_unixtime(#0), {}), {})", formLiteral(zoneOf(call)),
                       pattern);
  return call.count() > 1 ? call.with({"#0", pattern}) : "";
}

Form unixTimestamp(const Call &call) {
  if (call.count() == 0 || call.type(0).is(TypeKind::TimestampLocalTZ))
    return {};
  Form time = !call.type(0).isText() ? readAs(call, 0, TypeKind::Timestamp)
              : call.count() > 1     ? parsed(call, patternAt(call, 1))
                                     : timestampOfText(call, onlyWithTime("#0"));
  if (needsShift(call))
    time = fmt::format("to_utc_timestamp({}, {})", time, formLiteral(zoneOf(call)));
  return fmt::format("to_unix_timestamp({})", time);
}

} // namespace eltc::hiveql
