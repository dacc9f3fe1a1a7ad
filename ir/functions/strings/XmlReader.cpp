#include "ir/functions/strings/XmlReader.h"

#include "ir/kernels/Utf8.h"
#include "ir/support/Failure.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/SmallVector.h>
#include <llvm/ADT/StringRef.h>

namespace eltc::strings {
namespace {

using llvm::StringRef;

[[noreturn]] void reject(std::string_view xml, std::string_view why) {
  throw Failure("`{}` is not XML: {}", firstCharacters(xml, 60), why);
}

bool isText(pugi::xml_node node) { return node.type() == pugi::node_pcdata || node.type() == pugi::node_cdata; }

template <typename Named> void removePrefix(Named named) {
  auto [prefix, name] = StringRef(named.name()).split(':');
  if (!name.empty() && prefix != "xmlns")
    named.set_name(name.str().c_str());
}

/// Stops at an attribute that an element has twice.
class Normalizer final : public pugi::xml_tree_walker {
public:
  explicit Normalizer(TextRuns runs) : runs_(runs) {}

  bool for_each(pugi::xml_node &node) override {
    removePrefix(node);
    while (isText(node) && isText(node.next_sibling())) {
      if (runs_ == TextRuns::Join)
        node.set_value(std::string(node.value()) + node.next_sibling().value());
      node.parent().remove_child(node.next_sibling());
    }
    auto nameOf = [](pugi::xml_attribute attribute) { return std::string_view(attribute.name()); };
    llvm::SmallVector<pugi::xml_attribute> attributes(node.attributes_begin(), node.attributes_end());
    std::ranges::sort(attributes, {}, nameOf);
    if (std::ranges::adjacent_find(attributes, {}, nameOf) != attributes.end())
      return false;
    for (pugi::xml_attribute attribute : attributes) {
      removePrefix(node.append_copy(attribute));
      node.remove_attribute(attribute);
    }
    return true;
  }

private:
  TextRuns runs_;
};

/// Leaves no text beside the root.
void checkRoot(std::string_view xml, pugi::xml_document &document) {
  int elements = 0;
  for (pugi::xml_node node = document.first_child(); !node.empty();) {
    pugi::xml_node current = std::exchange(node, node.next_sibling());
    elements += current.type() == pugi::node_element ? 1 : 0;
    if (isText(current) && !StringRef(current.value()).trim().empty())
      reject(xml, "it has text outside the root element");
    if (isText(current))
      document.remove_child(current);
  }
  if (elements != 1)
    reject(xml, "it must have exactly one root element");
}

bool isForbidden(char byte) { return static_cast<uint8_t>(byte) < ' ' && byte != '\t' && byte != '\n' && byte != '\r'; }

} // namespace

// The alternatives without a group skip the places where anything goes.
XmlReader::XmlReader()
    : fault_(R"((?s)<!\[CDATA\[.*?]]>|<!--.*?-->|((?<=.)<\?xml\s)|<\?.*?\?>|(<!ENTITY))"
             R"(|(&(?!(?:lt|gt|amp|quot|apos|#\d+|#x\p{XDigit}+);)))") {}

void XmlReader::read(std::string_view xml, pugi::xml_document &document, TextRuns runs) {
  xml = validUtf8(xml, repaired_);
  if (llvm::any_of(xml, isForbidden))
    reject(xml, "it has a control character");
  constexpr unsigned options =
      pugi::parse_default | pugi::parse_ws_pcdata | pugi::parse_comments | pugi::parse_pi | pugi::parse_fragment;
  if (pugi::xml_parse_result outcome = document.load_buffer(xml.data(), xml.size(), options, pugi::encoding_utf8);
      !outcome)
    reject(xml, outcome.description());
  for (bool found = fault_.find(xml); found; found = fault_.findNext()) {
    if (fault_.group(1))
      reject(xml, "something stands before its declaration");
    if (fault_.group(2))
      throw Failure("a local run cannot read XML that declares entities").onlyLocally();
    if (fault_.group(3))
      reject(xml, "an & starts no known entity");
  }
  checkRoot(xml, document);
  if (Normalizer normalizer(runs); !document.traverse(normalizer))
    reject(xml, "an element has an attribute twice");
}

} // namespace eltc::strings
