#include "backend/formats/Thrift.h"

#include <llvm/Support/LEB128.h>

namespace eltc::formats {

class ThriftValue::Cursor {
public:
  explicit Cursor(std::string_view bytes) : rest_(bytes) {}

  uint64_t count() {
    const auto *start = reinterpret_cast<const uint8_t *>(rest_.data());
    unsigned length = 0;
    const char *error = nullptr;
    uint64_t value = llvm::decodeULEB128(start, &length, start + rest_.size(), &error);
    if (error != nullptr)
      throw Malformed();
    take(length);
    return value;
  }

  int64_t number() {
    uint64_t zigzag = count();
    return static_cast<int64_t>(zigzag >> 1 ^ -(zigzag & 1));
  }

  std::string_view text() { return take(count()); }

  /// The next of a struct, and absent after its last. `number` is that of the field before, and then its own.
  ThriftValue field(int64_t &number, int depth) {
    auto [step, kind] = header();
    if (kind == Kind::Absent)
      return {kind, {}};
    number = step != 0 ? number + step : static_cast<int16_t>(this->number());
    // A field's header holds its truth value.
    return kind <= Kind::False ? ThriftValue(kind, {}) : value(kind, depth);
  }

  template <typename Visit> void forEachItem(int depth, Visit visit) {
    constexpr unsigned longList = 15;
    auto [length, kind] = header();
    for (uint64_t left = length == longList ? count() : length; left > 0; --left)
      visit(value(kind, depth));
  }

private:
  std::string_view take(uint64_t length) {
    if (length > rest_.size())
      throw Malformed();
    std::string_view taken = rest_.substr(0, length);
    rest_.remove_prefix(length);
    return taken;
  }

  std::pair<unsigned, Kind> header() {
    auto byte = static_cast<uint8_t>(take(1)[0]);
    return {byte >> 4, static_cast<Kind>(byte & 15)};
  }

  ThriftValue value(Kind kind, int depth) {
    constexpr int deepest = 32;
    const char *start = rest_.data();
    if (kind == Kind::Absent || kind == Kind::Map || kind > Kind::Struct || depth > deepest)
      throw Malformed();
    if (kind <= Kind::Byte || kind == Kind::Double) {
      take(kind == Kind::Double ? sizeof(double) : 1);
    } else if (kind <= Kind::Long) {
      count();
    } else if (kind == Kind::Binary) {
      text();
    } else if (kind == Kind::Struct) {
      for (int64_t number = 0; field(number, depth + 1);)
        continue;
    } else {
      forEachItem(depth + 1, [](ThriftValue) {});
    }
    return {kind, {start, rest_.data()}};
  }

  std::string_view rest_;
};

ThriftValue ThriftValue::operator[](int field) const {
  Cursor cursor(bytes_);
  for (int64_t number = 0; kind_ == Kind::Struct;)
    if (ThriftValue found = cursor.field(number, 0); !found || number == field)
      return found;
  return {Kind::Absent, {}};
}

std::vector<ThriftValue> ThriftValue::items() const {
  std::vector<ThriftValue> items;
  if (kind_ == Kind::List)
    Cursor(bytes_).forEachItem(0, [&](ThriftValue item) { items.push_back(item); });
  return items;
}

int64_t ThriftValue::number() const {
  return Kind::Short <= kind_ && kind_ <= Kind::Long ? Cursor(bytes_).number() : 0;
}

std::string_view ThriftValue::text() const { return kind_ == Kind::Binary ? Cursor(bytes_).text() : ""; }

} // namespace eltc::formats
