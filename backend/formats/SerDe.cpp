#include "backend/formats/SerDe.h"

#include "backend/formats/Csv.h"
#include "backend/formats/Delimited.h"
#include "backend/formats/Json.h"
#include "backend/formats/RegexDecoder.h"
#include "ir/kernels/Utf8.h"
#include "ir/support/Failure.h"

namespace eltc::formats {

SerDeKind serDeKind(const Layout &layout) {
  using enum SerDeKind;
  constexpr std::pair<std::string_view, SerDeKind> known[] = {
      {"", Delimited},
      {"org.apache.hadoop.hive.serde2.lazy.LazySimpleSerDe", Delimited},
      {"org.apache.hadoop.hive.serde2.MultiDelimitSerDe", MultiDelimited},
      {"org.apache.hadoop.hive.contrib.serde2.MultiDelimitSerDe", MultiDelimited},
      {scriptInputSerde, ScriptInput},
      {ir::openCsvSerde, Csv},
      {"org.apache.hadoop.hive.serde2.JsonSerDe", Json},
      {"org.apache.hive.hcatalog.data.JsonSerDe", Json},
      {"org.apache.hadoop.hive.serde2.RegexSerDe", Regex},
  };
  for (auto [name, kind] : known)
    if (name == layout.storage.serde)
      return kind;
  throw Failure("`{}` needs the SerDe {}, which a local run does not have", layout.name, layout.storage.serde)
      .help("it has LazySimpleSerDe, OpenCSVSerde, JsonSerDe, RegexSerDe and MultiDelimitSerDe")
      .onlyLocally();
}

std::unique_ptr<LineDecoder> lineDecoder(const Layout &layout, const std::vector<size_t> &columns) {
  switch (serDeKind(layout)) {
  case SerDeKind::Csv:
    return csvDecoder(layout, columns);
  case SerDeKind::Json:
    return jsonDecoder(layout, columns);
  case SerDeKind::Regex:
    return regexDecoder(layout, columns);
  default:
    return delimitedDecoder(layout, columns);
  }
}

std::unique_ptr<LineEncoder> lineEncoder(const Layout &layout) {
  switch (serDeKind(layout)) {
  case SerDeKind::Csv:
    return csvEncoder(layout);
  case SerDeKind::Json:
    return jsonEncoder(layout);
  case SerDeKind::Regex:
    throw Failure("cannot write rows to `{}`: RegexSerDe only reads", layout.name).help("fill it with `load`");
  default:
    return delimitedEncoder(layout);
  }
}

void refuseValue(const Layout &layout, size_t column, std::string_view value, std::string_view what,
                 std::string_view remedy) {
  throw Failure("a value of column `{}` would corrupt `{}`: {} {}", layout.columns[column].name, layout.name,
                spelled(value), what)
      .help("{}, or store the rows as orc", remedy);
}

std::string spelled(std::string_view text) {
  constexpr size_t longestShown = 60;
  std::string repaired;
  std::string_view shown = firstCharacters(text, longestShown);
  std::string result = "'";
  for (char byte : validUtf8(shown, repaired)) {
    if (size_t named = std::string_view("\n\r\t\\'").find(byte); named != std::string_view::npos)
      result += {'\\', "nrt\\'"[named]};
    else if (static_cast<unsigned char>(byte) < ' ')
      result += fmt::format("\\{:03o}", static_cast<int>(byte));
    else
      result += byte;
  }
  return result + (shown.size() < text.size() ? "...'" : "'");
}

} // namespace eltc::formats
