#include "backend/warehouse/Names.h"

#include "ir/kernels/Decimal.h"
#include "ir/support/Failure.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

#include <filesystem>

namespace eltc::warehouse {
namespace {

constexpr std::string_view specialInPaths = R"("#'*/:=?\[]^{)";

} // namespace

std::string escape(std::string_view text, std::string_view special) {
  std::string result;
  for (char byte : text) {
    bool isControl = llvm::isASCII(byte) && !llvm::isPrint(byte);
    if (isControl || byte == '%' || special.find(byte) != std::string_view::npos)
      result += fmt::format("%{:02X}", static_cast<unsigned char>(byte));
    else
      result += byte;
  }
  return result;
}

std::string unescape(std::string_view text) {
  std::string result;
  for (size_t at = 0; at < text.size();) {
    size_t mark = std::min(text.find('%', at), text.size());
    result += text.substr(at, mark - at);
    if (mark == text.size())
      break;
    uint8_t byte = '%';
    bool isEscape = mark + 2 < text.size() && llvm::tryGetHexFromNibbles(text[mark + 1], text[mark + 2], byte);
    result += static_cast<char>(byte);
    at = mark + (isEscape ? 3 : 1);
  }
  return result;
}

std::string folderOfName(std::string_view name) {
  std::string folder = escape(name, specialInPaths);
  return folder.starts_with('.') ? "%2E" + folder.substr(1) : folder;
}

std::string folderOfLocation(std::string_view location) {
  llvm::StringRef path = location;
  auto [scheme, rest] = path.split(":/");
  if (scheme.size() < path.size() && !scheme.contains('/')) {
    // One cluster's files go by several names, while a bucket's name is part of the path.
    bool dropsHost = llvm::is_contained({"hdfs", "webhdfs", "swebhdfs", "viewfs", "file"}, scheme.lower());
    path = rest.consume_front("/") && dropsHost ? rest.split('/').second : rest;
  }
  std::string normal = std::filesystem::path(path.ltrim('/').str()).lexically_normal();
  llvm::StringRef folder = llvm::StringRef(normal).rtrim('/');
  if (!isPlainPath(folder) || folder.split('/').first.equals_insensitive(ownFolder))
    throw Failure("the path `{}` does not lead to a folder of its own inside the warehouse", location)
        .help("a local run keeps `/data/orders` in the warehouse's `data/orders`, and writes nowhere else")
        .onlyLocally();
  return folder.str();
}

bool isPlainPath(std::string_view path) {
  return llvm::none_of(llvm::split(path, '/'), [](llvm::StringRef part) {
    return part.empty() || part == "." || part == ".." || part.contains('\0');
  });
}

bool isBelow(std::string_view path, std::string_view folder) {
  return path.size() > folder.size() && path.starts_with(folder) && path[folder.size()] == '/';
}

std::string_view parentOf(std::string_view path) {
  size_t slash = path.rfind('/');
  return path.substr(0, slash == std::string_view::npos ? 0 : slash);
}

std::string_view lastPartOf(std::string_view path) { return path.substr(path.rfind('/') + 1); }

std::string join(std::string_view folder, std::string_view name) {
  return std::string(folder).append(folder.empty() || name.empty() ? "" : "/").append(name);
}

std::string bucketFileName(uint32_t bucket) { return fmt::format("{:06}_0", bucket); }

std::string copyName(std::string_view name, size_t copy) {
  size_t dot = std::min(name.rfind('.'), name.size());
  return copy == 0 ? std::string(name) : fmt::format("{}_copy_{}{}", name.substr(0, dot), copy, name.substr(dot));
}

PartitionNames::PartitionNames(const ir::Table &table, std::string_view timeZone) : table_(table) {
  for (const ir::TableColumn &key : table.partitionColumns())
    spellings_.emplace_back(key.type, key.type.is(TypeKind::TimestampLocalTZ) ? TimeZone(timeZone) : TimeZone());
}

std::string PartitionNames::nameOf(std::span<const Value> values) const {
  std::string name;
  for (size_t key = 0; key < values.size(); ++key) {
    std::string text = print(key, values[key]);
    name = join(name, escape(table_.partitionColumns()[key].name, specialInPaths) + "=" +
                          escape(text.empty() ? ir::defaultPartitionName : text, specialInPaths));
  }
  return name;
}

std::vector<Value> PartitionNames::valuesOf(std::string_view name) const {
  std::vector<Value> values;
  llvm::StringRef part;
  for (llvm::StringRef rest = name; values.size() < spellings_.size();) {
    std::tie(part, rest) = rest.split('/');
    values.push_back(parse(values.size(), unescape(part.split('=').second)));
  }
  return values;
}

Value PartitionNames::parse(size_t key, std::string_view text) const {
  const ir::TableColumn &column = table_.partitionColumns()[key];
  if (text == ir::defaultPartitionName)
    return column.type.isText() ? Value(text) : Value();
  Value value = column.type.is(TypeKind::Binary) ? Value(text) : spellings_[key].parse(text);
  if (value.isNull())
    throw Failure("`{}` is no value for the partition column `{}` of `{}`, which is {}", text, column.name,
                  table_.name.str(), column.type);
  return value;
}

std::vector<Value> PartitionNames::parse(const ir::PartitionValues &texts) const {
  std::vector<Value> values;
  values.reserve(texts.size());
  for (const ir::Text &text : texts)
    values.push_back(parse(values.size(), text.str()));
  return values;
}

std::string PartitionNames::print(size_t key, const Value &value) const {
  Type type = table_.partitionColumns()[key].type;
  if (value.isNull())
    return "";
  if (type.is(TypeKind::Decimal))
    return formatDecimal(trimZeros(value.decimal()));
  if (type.is(TypeKind::Binary) || (type.isText() && (value == Value("") || value == ir::defaultPartitionName)))
    return value.string();
  std::string text;
  spellings_[key].print(OwnedVector(type, 1, value), 0, text);
  return text;
}

} // namespace eltc::warehouse
