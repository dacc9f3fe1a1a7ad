#include "ir/functions/strings/Arguments.h"
#include "ir/functions/strings/Strings.h"
#include "ir/kernels/Regex.h"
#include "ir/support/Failure.h"

#include <llvm/ADT/StringRef.h>
#include <pugixml.hpp>

#include <charconv>
#include <cmath>

namespace eltc::strings {
namespace {

/// Empty if the path is not XPath, which Hive takes for no answer.
struct Path {
  explicit Path(string_view text) {
    try {
      query = std::make_shared<pugi::xpath_query>(std::string(text).c_str());
    } catch (const pugi::xpath_exception &) {
      query = nullptr;
    }
  }

  std::shared_ptr<const pugi::xpath_query> query;
};

bool isText(pugi::xml_node node) { return node.type() == pugi::node_pcdata || node.type() == pugi::node_cdata; }

/// Hive ignores namespaces: a path names an element or an attribute without its prefix.
struct PrefixRemover final : pugi::xml_tree_walker {
  template <typename Named> static void removePrefix(Named named) {
    auto [prefix, name] = llvm::StringRef(named.name()).split(':');
    if (!name.empty() && prefix != "xmlns")
      named.set_name(name.str().c_str());
  }

  bool for_each(pugi::xml_node &node) override {
    removePrefix(node);
    for (pugi::xml_attribute attribute : node.attributes())
      removePrefix(attribute);
    return true;
  }
};

/// pugixml forgives more than Java does, so the commonest faults are looked for besides.
class XmlReader {
public:
  void read(string_view xml, pugi::xml_document &document) {
    xml = validUtf8(xml, repaired_);
    constexpr unsigned options =
        pugi::parse_default | pugi::parse_ws_pcdata | pugi::parse_comments | pugi::parse_pi | pugi::parse_fragment;
    pugi::xml_parse_result outcome = document.load_buffer(xml.data(), xml.size(), options, pugi::encoding_utf8);
    if (!outcome)
      reject(xml, outcome.description());
    int elements = 0;
    for (pugi::xml_node node = document.first_child(); !node.empty();) {
      pugi::xml_node current = std::exchange(node, node.next_sibling());
      elements += current.type() == pugi::node_element ? 1 : 0;
      if (isText(current) && !llvm::StringRef(current.value()).trim().empty())
        reject(xml, "Text outside the root element");
      if (isText(current))
        document.remove_child(current);
    }
    if (elements != 1)
      reject(xml, "Not exactly one root element");
    for (bool found = strayAmpersand_.find(xml); found; found = strayAmpersand_.findNext()) {
      if (strayAmpersand_.match() == "<!ENTITY")
        throw Failure("a local run cannot read XML that declares entities").onlyLocally();
      if (strayAmpersand_.match() == "&")
        reject(xml, "An & starts no known entity");
    }
    PrefixRemover remover;
    document.traverse(remover);
  }

private:
  [[noreturn]] static void reject(string_view xml, string_view why) {
    throw Failure("`{}` is not XML: {}", firstCharacters(xml, 60), why);
  }

  Regex strayAmpersand_{
      R"((?s)<!\[CDATA\[.*?]]>|<!--.*?-->|<\?.*?\?>|<!ENTITY|&(?!(?:lt|gt|amp|quot|apos|#\d+|#x\p{XDigit}+);))"};
  std::string repaired_;
};

using Query = pugi::xpath_query;
using Document = pugi::xml_document;
using Evaluate = Value (*)(const Query &, const Document &);
using Unanswerable = Value (*)(bool hasArguments);

/// `unanswerable` gives the result where an argument is NULL or empty, or the path is broken.
auto querying(Evaluate evaluate, Unanswerable unanswerable) {
  return [=](const CallSite &site) {
    return rowKernel([=, prepared = Prepared<Path>(site, 1), reader = XmlReader()](NullableText xml,
                                                                                   NullableText path) mutable -> Value {
      const Query *query = xml && path && !xml->empty() ? prepared(*path).query.get() : nullptr;
      if (query == nullptr)
        return unanswerable(xml && path);
      Document document;
      reader.read(*xml, document);
      return evaluate(*query, document);
    });
  };
}

Value fail(bool hasArguments) {
  throw Failure("this XPath function cannot take {}", hasArguments ? "empty XML or a broken path" : "NULL")
      .help("Hive fails here too; only `xpath_string` gives NULL");
}

Value nodeValues(const Query &query, const Document &document) {
  if (query.return_type() != pugi::xpath_type_node_set)
    throw Failure("`xpath` needs a path that selects nodes").help("`xpath_string` takes any expression");
  pugi::xpath_node_set nodes = query.evaluate_node_set(document);
  nodes.sort();
  Value::Items values;
  for (const pugi::xpath_node &found : nodes) {
    pugi::xml_node node = found.node();
    if (!found.attribute().empty())
      values.emplace_back(found.attribute().value());
    // Neighbouring texts are one node to Java, whose value is that of the first.
    else if (node.type() > pugi::node_element && !(isText(node) && isText(node.previous_sibling())))
      values.emplace_back(node.value());
  }
  return values;
}

Value stringValue(const Query &query, const Document &document) {
  double number = query.return_type() == pugi::xpath_type_number ? query.evaluate_number(document) : 0;
  if (number == 0 || !std::isfinite(number))
    return query.evaluate_string(document);
  // pugixml would round to 15 digits.
  char text[400];
  return string_view(text, std::to_chars(text, std::end(text), number, std::chars_format::fixed).ptr);
}

/// Java's casts: they saturate, and a short is the low half of an int.
template <typename Integer, typename Narrowed = Integer>
Value integerValue(const Query &query, const Document &document) {
  using Limits = std::numeric_limits<Integer>;
  double number = query.evaluate_number(document);
  return static_cast<Narrowed>(std::isnan(number) ? 0
                               : number >= static_cast<double>(Limits::max())
                                   ? Limits::max()
                                   : static_cast<Integer>(std::max<double>(number, Limits::min())));
}

Value realValue(const Query &query, const Document &document) { return query.evaluate_number(document); }
Value booleanValue(const Query &query, const Document &document) { return query.evaluate_boolean(document); }

} // namespace

void addXPath(Registry &registry) {
  registry.beginFamily("XPath");
  registry.add({.name = "xpath",
                .doc = "The values of the texts and attributes that a path selects.",
                .overloads = {{"(scalar as string xml, scalar as string path) -> array<string>",
                               querying(nodeValues, [](bool hasArguments) {
                                 return hasArguments ? Value::Items() : fail(false);
                               })}}});
  registry.add({.name = "xpath_string",
                .doc = "The text of the first node that a path selects.",
                .overloads = {{"(string xml, string path) -> string",
                               querying(stringValue, [](bool /*hasArguments*/) { return Value(); })}}});
  registry.add({.name = "xpath_boolean",
                .doc = "Whether an XPath expression is true, or selects a node.",
                .overloads = {{"(string xml, string path) -> boolean", querying(booleanValue, fail)}}});
  auto addNumber = [&](string_view name, string_view signature, Evaluate evaluate,
                       std::vector<string_view> aliases = {}) {
    registry.add({.name = name,
                  .aliases = std::move(aliases),
                  .doc = "The value of an XPath expression as a number; where it is none, NaN or for an integer 0.",
                  .overloads = {{signature, querying(evaluate, fail)}}});
  };
  addNumber("xpath_short", "(string xml, string path) -> smallint", integerValue<int32_t, int16_t>);
  addNumber("xpath_int", "(string xml, string path) -> int", integerValue<int32_t>);
  addNumber("xpath_long", "(string xml, string path) -> bigint", integerValue<int64_t>);
  addNumber("xpath_float", "(string xml, string path) -> float", realValue);
  addNumber("xpath_double", "(string xml, string path) -> double", realValue, {"xpath_number"});
}

} // namespace eltc::strings
