#pragma once

#include "ir/kernels/regex/Regex.h"

#include <pugixml.hpp>

namespace eltc::strings {

/// Texts and CDATA sections that touch are one node to Java. Its value is that of the first, and its string all of
/// them.
enum class TextRuns : bool { KeepFirst, Join };

/// Reads a document as Hive's XPath sees it: without namespaces, and with attributes in the order of their names.
class XmlReader {
public:
  XmlReader();

  /// Throws a Failure if it is not well formed.
  void read(std::string_view xml, pugi::xml_document &document, TextRuns runs);

private:
  /// pugixml forgives more than Java does, so the commonest faults are looked for besides.
  Regex fault_;
  std::string repaired_;
};

} // namespace eltc::strings
