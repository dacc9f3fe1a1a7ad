#include "backend/formats/Delimited.h"

#include "ir/kernels/Utf8.h"
#include "ir/support/Failure.h"

#include <llvm/ADT/StringRef.h>

namespace eltc::formats {
namespace {

/// Hive takes a number from -128 to 127 for a byte, and otherwise the low byte of the first character.
char byteOf(const std::optional<std::string> &property, char byDefault) {
  if (!property || property->empty())
    return byDefault;
  if (int8_t number = 0; !llvm::StringRef(*property).getAsInteger(10, number))
    return number;
  return static_cast<char>(toUtf16(*property)[0]);
}

std::string separatorsOf(const Layout &layout) {
  std::optional<std::string> field = layout.property("field.delim");
  std::string separators{byteOf(field ? field : layout.property("serialization.format"), '\1'),
                         byteOf(layout.property("collection.delim"), '\2'),
                         byteOf(layout.property("mapkey.delim"), '\3')};
  constexpr std::string_view inOrdinaryText = "\t\n\f\r\33";
  for (char byte = 4; byte < ' '; ++byte)
    if (inOrdinaryText.find(byte) == std::string_view::npos)
      separators += byte;
  for (int byte = 0x80; byte <= 0xFF; ++byte)
    separators += static_cast<char>(byte);
  if (!layout.isTrue("hive.serialization.extend.additional.nesting.levels"))
    separators.resize(layout.isTrue("hive.serialization.extend.nesting.levels") ? 24 : 8);
  return separators;
}

} // namespace

DelimitedSyntax::DelimitedSyntax(const Layout &layout)
    : isMultiDelimited(serDeKind(layout) == SerDeKind::MultiDelimited), separators(separatorsOf(layout)),
      nullMarker(layout.property("serialization.null.format").value_or("\\N")),
      escapesLineBreaks(layout.isTrue("serialization.escape.crlf")),
      lastColumnTakesRest(!isMultiDelimited && layout.isTrue("serialization.last.column.takes.rest")) {
  fieldDelimiter = isMultiDelimited ? layout.property("field.delim").value_or("") : separators.substr(0, 1);
  if (fieldDelimiter.empty())
    throw Failure("`{}` has no delimiter", layout.name).help("MultiDelimitSerDe needs the property 'field.delim'");
  if (std::optional<std::string> property = layout.property("escape.delim"))
    escape = byteOf(property, '\\');
}

DelimitedShape::DelimitedShape(Type type, size_t level, const DelimitedSyntax &syntax, const Layout &layout)
    : kind(type.kind()), isText(type.isText()), scalar(type, layout) {
  if (type.isScalar())
    return;
  if (level >= syntax.separators.size())
    throw Failure("the columns of `{}` are nested too deeply for a text table", layout.name)
        .help("set its property 'hive.serialization.extend.additional.nesting.levels' to 'true', or store it as orc");
  separator = syntax.separators[level];
  for (Type child : childTypes(type))
    children.emplace_back(child, level + 1, syntax, layout);
}

} // namespace eltc::formats
