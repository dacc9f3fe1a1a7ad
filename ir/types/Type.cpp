#include "ir/types/Type.h"

#include <fmt/format.h>
#include <llvm/ADT/StringMap.h>
#include <llvm/ADT/StringRef.h>

#include <array>
#include <mutex>

namespace eltc {

struct Type::Info {
  TypeKind kind;
  std::string spelling;
  int size = 0;
  int scale = 0;
  Type element;
  std::vector<Field> fields;
};

namespace {

constexpr auto kindNames =
    std::to_array<std::string_view>({"void", "boolean", "tinyint", "smallint", "int", "bigint", "decimal", "float",
                                     "double", "string", "varchar", "char", "binary", "date", "timestamp",
                                     "timestamp with local time zone", "interval_year_month", "interval_day_time"});

class TypeReader {
public:
  explicit TypeReader(std::string_view text) : rest_(text) {}

  std::optional<Type> readAll() {
    Type type = read(0);
    return type && rest_.empty() ? std::optional(type) : std::nullopt;
  }

private:
  static constexpr int maxDepth = 100;

  Type read(int depth) {
    if (depth > maxDepth)
      return {};
    if (rest_.consume_front("array<")) {
      std::vector<Type> parts = readList(depth);
      return parts.size() == 1 ? Type::array(parts[0]) : Type();
    }
    if (rest_.consume_front("map<")) {
      std::vector<Type> parts = readList(depth);
      return parts.size() == 2 ? Type::map(parts[0], parts[1]) : Type();
    }
    if (rest_.consume_front("uniontype<")) {
      std::vector<Type> parts = readList(depth);
      return parts.empty() ? Type() : Type::unionOf(parts);
    }
    return rest_.consume_front("struct<") ? readStruct(depth) : readScalar();
  }

  std::vector<Type> readList(int depth) {
    std::vector<Type> parts;
    do {
      if (!parts.emplace_back(read(depth + 1)))
        return {};
    } while (rest_.consume_front(","));
    return rest_.consume_front(">") ? parts : std::vector<Type>();
  }

  Type readStruct(int depth) {
    std::vector<Field> fields;
    do {
      auto [name, after] = rest_.split(':');
      rest_ = after;
      if (!fields.emplace_back(name.str(), read(depth + 1)).type)
        return {};
    } while (rest_.consume_front(","));
    return rest_.consume_front(">") ? Type::structOf(std::move(fields)) : Type();
  }

  Type readScalar() {
    if (rest_.consume_front("decimal(")) {
      int precision = readNumber(",", Type::maxPrecision);
      int scale = readNumber(")", precision);
      return precision > 0 && scale >= 0 ? Type::decimal(precision, scale) : Type();
    }
    if (rest_.consume_front("varchar(")) {
      int length = readNumber(")", Type::maxVarcharLength);
      return length > 0 ? Type::varchar(length) : Type();
    }
    if (rest_.consume_front("char(")) {
      int length = readNumber(")", Type::maxCharLength);
      return length > 0 ? Type::fixedChar(length) : Type();
    }
    // Backwards, since `int` and `timestamp` begin later names.
    for (size_t index = kindNames.size(); index-- > 0;) {
      auto kind = static_cast<TypeKind>(index);
      bool hasArguments = kind == TypeKind::Decimal || kind == TypeKind::Varchar || kind == TypeKind::Char;
      if (!hasArguments && rest_.consume_front(kindNames[index]))
        return kind;
    }
    return {};
  }

  int readNumber(llvm::StringRef end, int most) {
    int number = 0;
    return rest_.consumeInteger(10, number) || number > most || !rest_.consume_front(end) ? -1 : number;
  }

  llvm::StringRef rest_;
};

} // namespace

Type::Type(TypeKind kind) {
  static const auto plain = [] {
    std::array<Info, kindNames.size()> infos;
    for (size_t index = 0; index < infos.size(); ++index)
      infos[index] = {.kind = static_cast<TypeKind>(index), .spelling = std::string(kindNames[index])};
    return infos;
  }();
  info_ = &plain.at(static_cast<size_t>(kind));
}

Type Type::intern(Info info) {
  static std::mutex mutex;
  static llvm::StringMap<Info> interned;
  std::string spelling = info.spelling;
  std::scoped_lock lock(mutex);
  return Type(&interned.try_emplace(spelling, std::move(info)).first->second);
}

Type Type::decimal(int precision, int scale) {
  return intern({TypeKind::Decimal, fmt::format("decimal({},{})", precision, scale), precision, scale});
}

Type Type::varchar(int length) { return intern({TypeKind::Varchar, fmt::format("varchar({})", length), length}); }

Type Type::fixedChar(int length) { return intern({TypeKind::Char, fmt::format("char({})", length), length}); }

Type Type::array(Type element) {
  return intern({.kind = TypeKind::Array, .spelling = fmt::format("array<{}>", element), .element = element});
}

Type Type::map(Type key, Type value) {
  Type entry = structOf({{"key", key}, {"value", value}});
  return intern({.kind = TypeKind::Map, .spelling = fmt::format("map<{},{}>", key, value), .element = entry});
}

Type Type::structOf(std::vector<Field> fields) {
  std::string list;
  for (const Field &field : fields)
    list += fmt::format("{}{}:{}", list.empty() ? "" : ",", field.name, field.type);
  return intern({.kind = TypeKind::Struct, .spelling = fmt::format("struct<{}>", list), .fields = std::move(fields)});
}

Type Type::unionOf(const std::vector<Type> &alternatives) {
  std::string list;
  std::vector<Field> fields;
  for (Type alternative : alternatives) {
    list += fmt::format("{}{}", list.empty() ? "" : ",", alternative);
    fields.push_back({std::to_string(fields.size()), alternative});
  }
  return intern({.kind = TypeKind::Union, .spelling = fmt::format("uniontype<{}>", list), .fields = std::move(fields)});
}

std::optional<Type> Type::parse(std::string_view text) { return TypeReader(text).readAll(); }

TypeKind Type::kind() const { return info_->kind; }
const std::string &Type::str() const { return info_->spelling; }
int Type::precision() const { return info_->size; }
int Type::scale() const { return info_->scale; }
int Type::length() const { return info_->size; }
Type Type::element() const { return info_->element; }
Type Type::key() const { return element().fields()[0].type; }
Type Type::value() const { return element().fields()[1].type; }
std::span<const Field> Type::fields() const { return info_->fields; }

} // namespace eltc
