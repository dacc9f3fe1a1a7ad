#include "ir/kernels/Cast.h"

#include "ir/kernels/Calendar.h"
#include "ir/kernels/Decimal.h"
#include "ir/kernels/NumberCast.h"
#include "ir/kernels/NumberText.h"
#include "ir/kernels/Slots.h"
#include "ir/kernels/TimeZone.h"
#include "ir/kernels/Utf8.h"
#include "ir/support/Failure.h"

#include <algorithm>
#include <charconv>

namespace eltc {
namespace {

/// Cuts text to the length of a char or a varchar, which are Java strings, and so are valid UTF-8.
class TextFitter {
public:
  explicit TextFitter(Type type)
      : length_(type.is(TypeKind::String) ? 0 : type.length()), isChar_(type.is(TypeKind::Char)) {}

  std::string_view operator()(std::string_view text) {
    if (length_ > 0)
      text = firstCharacters(validUtf8(text, buffer_), length_);
    return isChar_ ? text.substr(0, text.find_last_not_of(' ') + 1) : text;
  }

private:
  size_t length_;
  bool isChar_;
  std::string buffer_;
};

Kernel textCast(Type from, Type to, const Session &session) {
  TextFitter fit(to);
  if (from.isText() || from.is(TypeKind::Binary))
    return rowKernel([=](std::string_view text) mutable { return fit(text); });
  if (from.isInteger())
    return withIntegerSlot(from, [&]<typename T>(T) {
      return rowKernel([=, digits = std::array<char, 20>()](T number) mutable {
        return fit({digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr});
      });
    });
  if (from.is(TypeKind::Date))
    return rowKernel([=, text = ShortText()](Date date) mutable { return fit(text = printDate(date)); });
  if (from.is(TypeKind::Timestamp))
    return rowKernel([=, text = ShortText()](Timestamp time) mutable { return fit(text = printTimestamp(time)); });
  return rowKernel(
      [=, text = std::string()](const Value &value) mutable { return fit(text = toText(value, from, session)); });
}

Kernel binaryCast(Type from) {
  return rowKernel([length = from.is(TypeKind::Char) ? from.length() : 0](std::string_view text) {
    return std::string(text).append(length == 0 ? 0 : length - characterCount(text), ' ');
  });
}

Kernel parsingCast(Type to, const Session &session) {
  TimeZone zone(session.timeZone);
  Date today = dateOf(zone.toWallClock(session.now));
  switch (to.kind()) {
  case TypeKind::Date:
    return rowKernel([=](std::string_view text) { return parseDate(text, today); });
  case TypeKind::Timestamp:
    return rowKernel([=](std::string_view text) { return parseTimestamp(text, today); });
  case TypeKind::TimestampLocalTZ:
    return rowKernel([=](std::string_view text) { return parseTimestampLocalTZ(text, zone); });
  case TypeKind::IntervalYearMonth:
    return rowKernel(parseYearMonthInterval);
  default:
    return rowKernel(parseDayTimeInterval);
  }
}

/// Passes through the wall clock of the session's zone.
Kernel temporalCast(Type from, Type to, const Session &session) {
  TimeZone source = from.is(TypeKind::TimestampLocalTZ) ? TimeZone(session.timeZone) : TimeZone();
  TimeZone target = to.is(TypeKind::TimestampLocalTZ) ? TimeZone(session.timeZone) : TimeZone();
  if (from.is(TypeKind::Date))
    return rowKernel([=](Date date) { return target.toUtc(timestampOf(date)); });
  if (to.is(TypeKind::Date))
    return rowKernel([=](Timestamp time) { return dateOf(source.toWallClock(time)); });
  return rowKernel([=](Timestamp time) { return target.toUtc(source.toWallClock(time)); });
}

/// Hive converts the fields of structs that meet in one CASE, array or comparison.
Kernel structCast(Type from, Type to, const Session &session) {
  std::vector<Kernel> fields;
  fields.reserve(to.fields().size());
  for (size_t index = 0; index < to.fields().size(); ++index)
    fields.push_back(castKernel(from.fields()[index].type, to.fields()[index].type, session));
  return [fields](Vectors arguments, Vector &result, size_t rows) {
    for (size_t index = 0; index < fields.size(); ++index)
      fields[index](std::array<const Vector *, 1>{&arguments[0]->child(index)}, result.child(index), rows);
    inheritNulls(arguments, result, rows);
  };
}

/// Whether the types differ only where `from` has no values but NULL.
bool fillsVoid(Type from, Type to) {
  if (from == to || from.is(TypeKind::Void))
    return true;
  if (from.kind() != to.kind())
    return false;
  if (from.is(TypeKind::Map))
    return fillsVoid(from.key(), to.key()) && fillsVoid(from.value(), to.value());
  return from.is(TypeKind::Array) && fillsVoid(from.element(), to.element());
}

std::string_view remedy(Type from, Type to) {
  if (from.isTemporal() && to.isNumber())
    return "`unix_timestamp(x)` gives the seconds since 1970, and `date_format(x, 'yyyyMMdd')` the digits of the day";
  if (from.isNumber() && to.isTemporal())
    return "`from_unixtime(x)` reads seconds since 1970; cast its result";
  if (from.isScalar() && to.isScalar())
    return "a string casts to any scalar, and any scalar to a string";
  if (from.isScalar())
    return "`array`, `split`, `map`, `str_to_map` and `named_struct` build collections";
  return to.isScalar() ? "take an element with `x[i]` or `x.field`, or join an array with `concat_ws`"
                       : "build the new value from the casts of the elements";
}

} // namespace

Kernel castKernel(Type from, Type to, const Session &session) {
  auto isNumeric = [](Type type) { return type.isNumber() || type.is(TypeKind::Boolean); };
  if (fillsVoid(from, to))
    return copyArgument;
  if (to.isText() && from.isScalar())
    return textCast(from, to, session);
  if (isNumeric(to) && (isNumeric(from) || from.isText()))
    return numberCastKernel(from, to);
  if (from.isText() && to.is(TypeKind::Binary))
    return binaryCast(from);
  if (from.isText() && (to.isTemporal() || to.isInterval()))
    return parsingCast(to, session);
  if (from.isTemporal() && to.isTemporal())
    return temporalCast(from, to, session);
  if (from.is(TypeKind::Boolean) && to.is(TypeKind::Timestamp))
    return rowKernel([](bool isOneMillisecond) { return Timestamp{isOneMillisecond ? 1000 : 0}; });
  if (from.is(TypeKind::Struct) && to.is(TypeKind::Struct) &&
      std::ranges::equal(from.fields(), to.fields(), {}, &Field::name, &Field::name))
    return structCast(from, to, session);
  throw Failure("cannot cast {} to {}", from, to).help("{}", remedy(from, to));
}

Value castValue(const Value &value, Type from, Type to, const Session &session) {
  OwnedVector argument(from, 1, value);
  OwnedVector result(to, 1);
  castKernel(from, to, session)(std::array<const Vector *, 1>{&argument}, result, 1);
  return result.get<Value>(0);
}

std::string toText(const Value &value, Type type, const Session &session) {
  switch (type.kind()) {
  case TypeKind::Boolean:
    return value.boolean() ? "TRUE" : "FALSE";
  case TypeKind::Decimal:
    return formatDecimal(value.decimal());
  case TypeKind::Float:
    return formatFloat(static_cast<float>(value.real()));
  case TypeKind::Double:
    return formatDouble(value.real());
  case TypeKind::Date:
    return printDate(value.date()).str();
  case TypeKind::Timestamp:
    return printTimestamp(value.timestamp()).str();
  case TypeKind::TimestampLocalTZ:
    return printTimestampLocalTZ(value.timestamp(), TimeZone(session.timeZone));
  case TypeKind::IntervalYearMonth:
    return printYearMonthInterval(static_cast<int32_t>(value.integer())).str();
  case TypeKind::IntervalDayTime:
    return printDayTimeInterval(value.integer()).str();
  default:
    return type.isInteger() ? std::to_string(value.integer()) : value.string();
  }
}

} // namespace eltc
