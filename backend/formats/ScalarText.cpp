#include "backend/formats/ScalarText.h"

#include "ir/kernels/Calendar.h"
#include "ir/kernels/Decimal.h"
#include "ir/kernels/NumberText.h"
#include "ir/kernels/Utf8.h"
#include "ir/support/Failure.h"

#include <llvm/ADT/StringRef.h>
#include <llvm/Support/Base64.h>
#include <llvm/Support/Error.h>

namespace eltc::formats {
namespace {

std::optional<bool> parseBoolean(llvm::StringRef text, bool takesShort) {
  if (text.equals_insensitive("true") || (takesShort && (text.equals_insensitive("t") || text == "1")))
    return true;
  if (text.equals_insensitive("false") || (takesShort && (text.equals_insensitive("f") || text == "0")))
    return false;
  return std::nullopt;
}

/// Reads the usual spelling of a number, `-12.5`, in units of its type. False if the text has any other, or could need
/// rounding, or has more than `wholeDigits` before its point.
[[gnu::always_inline]] inline bool readPlainNumber(std::string_view text, size_t wholeDigits, size_t scale,
                                                   int64_t &units) {
  bool isNegative = text.starts_with('-');
  const char *first = text.data() + (isNegative ? 1 : 0);
  const char *end = text.data() + text.size();
  uint64_t number = 0;
  auto readDigits = [&](const char *next) {
    for (unsigned digit = 0; next != end && (digit = static_cast<uint8_t>(*next) - unsigned{'0'}) < 10; ++next)
      number = number * 10 + digit;
    return next;
  };
  const char *point = readDigits(first);
  if (point == first || static_cast<size_t>(point - first) > wholeDigits)
    return false;
  size_t fraction = point == end ? 0 : end - point - 1;
  if (point != end && (*point != '.' || fraction == 0 || fraction > scale || readDigits(point + 1) != end))
    return false;
  number *= static_cast<uint64_t>(powersOfTen[scale - fraction]);
  units = static_cast<int64_t>(isNegative ? -number : number);
  return true;
}

void appendInteger(int64_t number, std::string &text) {
  fmt::format_int digits(number);
  text.append(digits.data(), digits.size());
}

} // namespace

std::string_view fitText(std::string_view text, Type type) {
  if (!type.is(TypeKind::Char) && !type.is(TypeKind::Varchar))
    return text;
  text = firstCharacters(text, type.length());
  return type.is(TypeKind::Char) ? std::string_view(llvm::StringRef(text).rtrim(' ')) : text;
}

std::optional<std::string> fromBase64(std::string_view text) {
  std::string padded(text);
  if (!text.ends_with('='))
    padded.resize((text.size() + 3) / 4 * 4, '=');
  std::vector<char> bytes;
  if (llvm::errorToBool(llvm::decodeBase64(padded, bytes)))
    return std::nullopt;
  return std::string(bytes.begin(), bytes.end());
}

ScalarText::ScalarText(Type type, const Layout &layout)
    : ScalarText(type, type.is(TypeKind::TimestampLocalTZ) ? TimeZone(layout.timeZone) : TimeZone()) {
  takesShortBooleans_ = layout.isTrue("hive.lazysimple.extended_boolean_literal");
  if (type.isTemporal() && kind_ != TypeKind::Date && layout.property("timestamp.formats"))
    throw Failure("a local run cannot read the 'timestamp.formats' of `{}`", layout.name)
        .help("declare the column as a string, and convert it with `unix_timestamp` or `cast`")
        .onlyLocally();
}

template <typename Store> void ScalarText::parseInto(std::string_view text, Store store) const {
  using enum TypeKind;
  switch (kind_) {
  case Boolean:
    return store(parseBoolean(text, takesShortBooleans_));
  case TinyInt:
    return store(parseInteger<int8_t>(text));
  case SmallInt:
    return store(parseInteger<int16_t>(text));
  case Int:
    return store(parseInteger<int32_t>(text));
  case BigInt:
    return store(parseInteger<int64_t>(text));
  case Decimal:
    return store(fitDecimal(parseDecimal(text), type_));
  case Float:
    return store(parseReal<float>(text));
  case Double:
    return store(parseReal<double>(text));
  case String:
    return store(std::optional(text));
  case Varchar:
  case Char: {
    std::string repaired;
    return store(std::optional(fitText(validUtf8(text, repaired), type_)));
  }
  case Binary:
    return store(std::optional(fromBase64(text).value_or(std::string(text))));
  case Date:
    return store(parseDateField(text));
  case Timestamp:
    return store(parseTimestampField(text));
  case TimestampLocalTZ:
    return store(text.size() < shortestDateField ? std::nullopt : parseTimestampLocalTZ(text, zone_));
  case IntervalYearMonth:
    return store(parseYearMonthInterval(text));
  case IntervalDayTime:
    return store(parseDayTimeInterval(text));
  default:
    return store(std::optional<bool>());
  }
}

void ScalarText::parse(std::string_view text, Vector &vector, size_t row) const {
  parseInto(text, [&](const auto &value) { value ? vector.set(row, *value) : vector.setNull(row); });
}

void ScalarText::parseAll(std::span<const std::string_view> texts, std::string_view nullMarker, Vector &vector,
                          size_t row) const {
  // `tryQuickly` stores what it can, and the rest takes the way of a single value.
  auto parseEach = [&](auto tryQuickly) {
    for (size_t index = 0; index < texts.size(); ++index) {
      std::string_view text = texts[index];
      if (text.size() == nullMarker.size() && (text.empty() || text[0] == nullMarker[0]) && text == nullMarker)
        vector.setNull(row + index);
      else if (!tryQuickly(text, row + index))
        parse(text, vector, row + index);
    }
  };
  auto parseNumbers = [&]<typename T>(T *numbers, size_t wholeDigits, size_t scale) {
    parseEach([=](std::string_view text, size_t place) {
      int64_t units = 0;
      bool isPlain = readPlainNumber(text, wholeDigits, scale, units);
      numbers[place] = static_cast<T>(units);
      return isPlain;
    });
  };
  if (kind_ == TypeKind::Int) {
    parseNumbers(vector.data<int32_t>(), std::numeric_limits<int32_t>::digits10, 0);
  } else if (kind_ == TypeKind::BigInt) {
    parseNumbers(vector.data<int64_t>(), std::numeric_limits<int64_t>::digits10, 0);
  } else if (kind_ == TypeKind::Decimal && type_.precision() <= Vector::narrowDecimalDigits) {
    parseNumbers(vector.data<int64_t>(), type_.precision() - type_.scale(), type_.scale());
  } else if (kind_ == TypeKind::String) {
    parseEach([&](std::string_view text, size_t place) {
      vector.set(place, text);
      return true;
    });
  } else {
    parseEach([](std::string_view, size_t) { return false; });
  }
}

Value ScalarText::parse(std::string_view text) const {
  Value result;
  parseInto(text, [&](const auto &value) { result = value ? Value(*value) : Value(); });
  return result;
}

void ScalarText::print(const Vector &vector, size_t row, std::string &text) const {
  switch (kind_) {
  case TypeKind::Boolean:
    text += vector.get<bool>(row) ? "true" : "false";
    break;
  case TypeKind::TinyInt:
    return appendInteger(vector.get<int8_t>(row), text);
  case TypeKind::SmallInt:
    return appendInteger(vector.get<int16_t>(row), text);
  case TypeKind::Int:
    return appendInteger(vector.get<int32_t>(row), text);
  case TypeKind::BigInt:
    return appendInteger(vector.get<int64_t>(row), text);
  case TypeKind::Decimal:
    text += formatDecimal(vector.get<Decimal>(row));
    break;
  case TypeKind::Float:
    text += formatFloat(vector.get<float>(row));
    break;
  case TypeKind::Double:
    text += formatDouble(vector.get<double>(row));
    break;
  case TypeKind::String:
  case TypeKind::Varchar:
    text += vector.get<std::string_view>(row);
    break;
  case TypeKind::Char: {
    auto stripped = vector.get<std::string_view>(row);
    size_t length = type_.length();
    text.append(stripped).append(length - std::min(length, characterCount(stripped)), ' ');
    break;
  }
  case TypeKind::Binary:
    text += llvm::StringRef(llvm::encodeBase64(vector.get<std::string_view>(row))).rtrim('=');
    break;
  case TypeKind::Date:
    text += std::string_view(printDate(vector.get<Date>(row)));
    break;
  case TypeKind::Timestamp:
    text += std::string_view(printTimestamp(vector.get<Timestamp>(row)));
    break;
  case TypeKind::TimestampLocalTZ:
    text += printTimestampLocalTZ(vector.get<Timestamp>(row), zone_);
    break;
  case TypeKind::IntervalYearMonth:
    text += std::string_view(printYearMonthInterval(vector.get<int32_t>(row)));
    break;
  case TypeKind::IntervalDayTime:
    text += std::string_view(printDayTimeInterval(vector.get<int64_t>(row)));
    break;
  default:
    break;
  }
}

} // namespace eltc::formats
