#include "ir/kernels/Hash.h"

#include "ir/kernels/Calendar.h"
#include "ir/kernels/Decimal.h"

#include <bit>
#include <cmath>

// Java's ints wrap, so the arithmetic here is unsigned.

namespace eltc {
namespace {

uint32_t fold(uint64_t bits) { return static_cast<uint32_t>(bits ^ bits >> 32); }

int32_t floatBits(double number) {
  return std::isnan(number) ? 0x7FC00000 : std::bit_cast<int32_t>(static_cast<float>(number));
}
int64_t doubleBits(double number) { return std::isnan(number) ? 0x7FF8000000000000 : std::bit_cast<int64_t>(number); }

uint32_t signExtended(char byte) { return static_cast<uint32_t>(int32_t{static_cast<int8_t>(byte)}); }

uint32_t polynomial(uint32_t hash, std::string_view bytes) {
  for (char byte : bytes)
    hash = 31 * hash + signExtended(byte);
  return hash;
}

/// Java's `BigDecimal.hashCode`.
uint32_t decimalHashCode(Decimal number) {
  Int128 magnitude = number.unscaled < 0 ? -number.unscaled : number.unscaled;
  uint32_t hash = 0;
  for (int shift = 96; shift >= 0; shift -= 32)
    hash = 31 * hash + static_cast<uint32_t>(magnitude >> shift);
  return 31 * (number.unscaled < 0 ? -hash : hash) + number.scale;
}

struct SecondsAndNanos {
  explicit SecondsAndNanos(Timestamp time)
      : seconds(epochSeconds(time)), nanos(static_cast<uint32_t>(floorMod(time.micros, microsPerSecond) * 1000)) {}

  int64_t seconds;
  uint32_t nanos;
};

uint32_t javaHash(const Value &value, Type type) {
  using enum TypeKind;
  switch (type.kind()) {
  case Boolean:
    return value.boolean() ? 1 : 0;
  case BigInt:
    return fold(value.integer());
  case Float:
    return floatBits(value.real());
  case Double:
    return fold(doubleBits(value.real()));
  case Decimal:
    return decimalHashCode(trimZeros(value.decimal()));
  case String:
    return polynomial(0, value.string());
  case Varchar:
  case Char:
  case Binary:
    return polynomial(1, value.string());
  case Date:
    return value.date().days;
  case Timestamp: {
    auto [seconds, nanos] = SecondsAndNanos(toHybridCalendar(value.timestamp()));
    return fold(static_cast<uint64_t>(seconds) << 30 | nanos);
  }
  case TimestampLocalTZ: {
    auto [seconds, nanos] = SecondsAndNanos(value.timestamp());
    return fold(seconds) + 51 * nanos;
  }
  case IntervalDayTime:
    return (17 * 37 + fold(value.integer() / microsPerSecond)) * 37 +
           static_cast<uint32_t>(value.integer() % microsPerSecond * 1000);
  default:
    return static_cast<uint32_t>(value.integer());
  }
}

/// Hive's Murmur3 has a seed of its own, and extends the sign of the last few bytes, so no library's will do.
uint32_t murmur(std::string_view bytes) {
  auto scramble = [](uint32_t word) { return std::rotl(word * 0xCC9E2D51, 15) * 0x1B873593; };
  uint32_t hash = 104729;
  size_t next = 0;
  for (; next + 4 <= bytes.size(); next += 4) {
    uint32_t word = 0;
    for (size_t place = 0; place < 4; ++place)
      word |= uint32_t{static_cast<uint8_t>(bytes[next + place])} << 8 * place;
    hash = std::rotl(hash ^ scramble(word), 13) * 5 + 0xE6546B64;
  }
  uint32_t tail = 0;
  for (size_t place = 0; next + place < bytes.size(); ++place)
    tail ^= signExtended(bytes[next + place]) << 8 * place;
  hash ^= scramble(tail) ^ static_cast<uint32_t>(bytes.size());
  hash = (hash ^ hash >> 16) * 0x85EBCA6B;
  hash = (hash ^ hash >> 13) * 0xC2B2AE35;
  return hash ^ hash >> 16;
}

std::string bigEndian(Int128 number, size_t size) {
  std::string bytes;
  while (size-- > 0)
    bytes += static_cast<char>(number >> 8 * size);
  return bytes;
}

/// How many bytes hold a number that is not negative, with `spareBits` to spare.
size_t byteLength(Int128 number, int spareBits) {
  size_t size = 1;
  while (size < sizeof number && number >> (8 * size - spareBits) != 0)
    ++size;
  return size;
}

/// Hadoop's variable-length integer.
std::string variableLength(int64_t number) {
  if (-112 <= number && number <= 127)
    return bigEndian(number, 1);
  int64_t magnitude = number < 0 ? ~number : number;
  size_t size = byteLength(magnitude, 0);
  return bigEndian((number < 0 ? -120 : -112) - static_cast<int>(size), 1) + bigEndian(magnitude, size);
}

/// As TimestampWritable holds it: 31 bits of the seconds, then if needed the fraction's digits backwards and the rest.
std::string timestampBytes(Timestamp time) {
  auto [seconds, nanos] = SecondsAndNanos(time);
  int64_t backwards = 0;
  for (int digit = 0; digit < 9; ++digit, nanos /= 10)
    backwards = backwards * 10 + nanos % 10;
  bool isLong = seconds < 0 || seconds > INT32_MAX;
  if (!isLong && backwards == 0)
    return bigEndian(seconds, 4);
  return bigEndian(seconds | 0x80000000, 4) +
         (isLong ? variableLength(-backwards - 1) + variableLength(seconds >> 31) : variableLength(backwards));
}

uint32_t murmurHash(const Value &value, Type type) {
  using enum TypeKind;
  switch (type.kind()) {
  case Boolean:
  case TinyInt:
    return javaHash(value, type);
  case SmallInt:
    return murmur(bigEndian(value.integer(), 2));
  case BigInt:
    return murmur(bigEndian(value.integer(), 8));
  // Hive converts the bits of a floating number, as an integer, to a floating number again.
  case Float:
    return murmur(bigEndian(floatBits(static_cast<float>(floatBits(value.real()))), 4));
  case Double:
    return murmur(bigEndian(doubleBits(static_cast<double>(doubleBits(value.real()))), 8));
  case Decimal: {
    Int128 unscaled = trimZeros(value.decimal()).unscaled;
    return murmur(bigEndian(unscaled, byteLength(unscaled < 0 ? ~unscaled : unscaled, 1)));
  }
  case String:
  case Varchar:
  case Char:
  case Binary:
    return murmur(value.string());
  case Timestamp:
  case TimestampLocalTZ:
    return murmur(timestampBytes(value.timestamp()));
  default:
    return murmur(bigEndian(javaHash(value, type), 4));
  }
}

uint32_t hashOf(const Value &value, Type type, HashVersion version) {
  if (value.isNull())
    return 0;
  if (type.isScalar())
    return version == HashVersion::Java ? javaHash(value, type) : murmurHash(value, type);
  const Value::Items &items = value.items();
  if (type.is(TypeKind::Union)) {
    auto tag = static_cast<size_t>(items[0].integer());
    return hashOf(items[tag + 1], type.fields()[tag].type, version);
  }
  uint32_t hash = 0;
  for (size_t index = 0; index < items.size(); ++index) {
    const Value &item = items[index];
    if (type.is(TypeKind::Map))
      hash += hashOf(item.items()[0], type.key(), version) ^ hashOf(item.items()[1], type.value(), HashVersion::Java);
    else
      hash = 31 * hash + hashOf(item, type.is(TypeKind::Array) ? type.element() : type.fields()[index].type, version);
  }
  return hash;
}

} // namespace

int32_t hashKey(int32_t previous, const Value &value, Type type, HashVersion version) {
  return static_cast<int32_t>(31 * static_cast<uint32_t>(previous) + hashOf(value, type, version));
}

} // namespace eltc
