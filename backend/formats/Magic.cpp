#include "backend/formats/Magic.h"

#include "ir/support/Failure.h"

#include <algorithm>

namespace eltc::formats {
namespace {

using ir::FileFormat;

FileFormat formatOf(std::string_view start) {
  if (start.starts_with("Obj\1"))
    return FileFormat::Avro;
  if (start.starts_with("RCF\1"))
    return FileFormat::RcFile;
  if (start.starts_with("SEQ\6"))
    return FileFormat::SequenceFile;
  if (start.starts_with("ORC"))
    return FileFormat::Orc;
  return start.starts_with("PAR1") ? FileFormat::Parquet : FileFormat::Text;
}

/// Text may start with `ORCHID` or `PAR1`. The binary formats go on with bytes that no text table has.
bool looksBinary(std::string_view start) {
  return std::ranges::any_of(start, [](char byte) { return byte == 0 || (byte >= 0x10 && byte <= 0x1A); });
}

} // namespace

std::string_view formatName(FileFormat format) {
  switch (format) {
  case FileFormat::Text:
    return "textfile";
  case FileFormat::Orc:
    return "orc";
  case FileFormat::Parquet:
    return "parquet";
  case FileFormat::Avro:
    return "avro";
  case FileFormat::RcFile:
    return "rcfile";
  case FileFormat::SequenceFile:
    return "sequencefile";
  case FileFormat::Custom:
    break;
  }
  return "custom";
}

bool hasStandIn(FileFormat format) {
  return format == FileFormat::Avro || format == FileFormat::RcFile || format == FileFormat::SequenceFile;
}

void refuseDamaged(const std::string &path, std::string_view cause) {
  throw Failure("`{}` is cut short or damaged: {}", path, cause).help("copy the whole file again");
}

void requireFormat(const Layout &layout, const std::string &path, std::string_view start) {
  FileFormat declared = layout.storage.format;
  FileFormat found = formatOf(start);
  if (hasStandIn(found))
    throw Failure("`{}` is stored as {}, which a local run cannot read", path, formatName(found))
        .help("have Hive copy its rows to a table that is stored as orc, and take that table's files")
        .onlyLocally();
  if (start.empty() || found == (hasStandIn(declared) ? FileFormat::Orc : declared))
    return;
  if (found == FileFormat::Text)
    throw Failure("`{}` is not stored as {}, as `{}` is", path, formatName(declared), layout.name)
        .help("files are not converted: load text into a text table, and map its rows to `{}`", layout.name);
  if (declared != FileFormat::Text || looksBinary(start.substr(0, magicLength)))
    throw Failure("`{}` is stored as {}, but `{}` as {}", path, formatName(found), layout.name, formatName(declared))
        .help("a table that is `stored as {}` would read it", formatName(found));
}

} // namespace eltc::formats
