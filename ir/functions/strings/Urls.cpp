#include "ir/functions/strings/Arguments.h"
#include "ir/functions/strings/Strings.h"
#include "ir/kernels/NumberText.h"
#include "ir/kernels/regex/Regex.h"
#include "ir/support/Failure.h"

#include <arpa/inet.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringSwitch.h>

namespace eltc::strings {
namespace {

using llvm::StringRef;

/// The parts that java.net.URL finds, which follows no standard to the letter.
struct Url {
  NullableText protocol, authority, userInfo, host, file, path, query, ref;

  NullableText part(string_view name) const {
    return llvm::StringSwitch<NullableText>(name)
        .Case("PROTOCOL", protocol)
        .Case("AUTHORITY", authority)
        .Case("USERINFO", userInfo)
        .Case("HOST", host)
        .Case("FILE", file)
        .Case("PATH", path)
        .Case("QUERY", query)
        .Case("REF", ref)
        .Default(std::nullopt);
  }
};

/// Cuts the text at a mark, if one was found, and gives what followed.
NullableText cutAt(StringRef &text, size_t mark) {
  if (mark == StringRef::npos)
    return std::nullopt;
  return std::exchange(text, text.take_front(mark)).drop_front(mark + 1);
}

bool isPort(StringRef text) {
  return text.empty() || (!text.contains('.') && parseInteger<int32_t>(text).value_or(INT32_MIN) >= -1);
}

bool readAuthority(StringRef authority, Url &url) {
  url.authority = authority;
  if (authority.count('@') > 1)
    return true;
  if (authority.contains('@'))
    std::tie(url.userInfo, authority) = authority.split('@');
  size_t hostLength = authority.starts_with("[") ? authority.find(']') + 1 : authority.find(':');
  StringRef host = authority.take_front(hostLength);
  StringRef port = authority.drop_front(host.size());
  url.host = host;
  in6_addr address{};
  if (host.starts_with("[") &&
      inet_pton(AF_INET6, host.drop_front().drop_back().split('%').first.str().c_str(), &address) != 1)
    return false;
  return port.empty() || (port.consume_front(":") && isPort(port));
}

/// No parts at all if Java cannot read it.
Url parseUrl(string_view text) {
  constexpr StringRef protocols[] = {"http", "https", "ftp", "file", "jar", "mailto", "netdoc"};
  StringRef rest = trimControls(text);
  rest.consume_front_insensitive("url:");
  const StringRef *protocol =
      llvm::find_if(protocols, [&](StringRef name) { return rest.split(':').first.equals_insensitive(name); });
  if (protocol == std::end(protocols) || !rest.contains(':'))
    return {};
  rest = rest.split(':').second;
  Url url{.protocol = *protocol, .host = "", .ref = cutAt(rest, rest.find('#'))};
  bool isOpaque = *protocol == "mailto" || *protocol == "jar";
  if ((*protocol == "mailto" && rest.trim().empty()) || (*protocol == "jar" && !rest.contains("!/")))
    return {};
  if (!isOpaque && !rest.starts_with("////") && rest.consume_front("//")) {
    StringRef authority = rest.take_front(rest.find_first_of("/?"));
    rest = rest.drop_front(authority.size());
    if (!readAuthority(authority, url))
      return {};
  }
  if (*protocol == "mailto")
    url.ref.reset();
  url.file = rest;
  url.query = cutAt(rest, isOpaque ? rest.rfind('?') : rest.find('?'));
  url.path = rest;
  return url;
}

/// Hive pastes the key into a regular expression.
class QueryKey {
public:
  explicit QueryKey(string_view key) : regex_(fmt::format("(&|^){}=([^&]*)", key)) {}

  NullableText valueIn(NullableText query) { return query && regex_.find(*query) ? regex_.group(2) : std::nullopt; }

private:
  Regex regex_;
};

Kernel queryValue(const CallSite &site) {
  return rowKernel([prepared = Prepared<QueryKey>(site, 2), repaired = std::string()](
                       NullableText text, NullableText part, NullableText key) mutable -> NullableText {
    NullableText query = text && part == "QUERY" ? parseUrl(validUtf8(*text, repaired)).query : std::nullopt;
    if (!part || (query && !key))
      throw Failure("with a key, `parse_url` cannot take NULL for the part or the key");
    return query ? prepared(*key).valueIn(query) : std::nullopt;
  });
}

Kernel urlTuple(const CallSite &site) {
  std::vector<std::optional<QueryKey>> keys(site.arguments.size() - 1);
  for (size_t column = 0; column < keys.size(); ++column)
    if (const Value *part = site.known(column + 1); part != nullptr && part->string().starts_with("QUERY:"))
      keys[column].emplace(StringRef(part->string()).split(':').second);
  return rowKernel([keys, repaired = std::string()](NullableText text, Rest parts) mutable {
    Url url = parseUrl(validUtf8(text.value_or(""), repaired));
    return oneRow(parts.size(), [&](size_t column) {
      if (std::optional<QueryKey> &key = keys[column])
        return key->valueIn(url.query);
      return parts.isNull(column) ? std::nullopt : url.part(parts.get<string_view>(column));
    });
  });
}

} // namespace

void addUrls(Registry &registry) {
  registry.beginFamily("URLs");
  registry.add({.name = "parse_url",
                .doc = "A URL's PROTOCOL, AUTHORITY, USERINFO, HOST, FILE, PATH, QUERY or REF, or with QUERY and a key "
                       "the value of that key; NULL if it is no URL.",
                .overloads = {{"(string url, string part) -> string",
                               [repaired = std::string()](string_view text, string_view part) mutable {
                                 return parseUrl(validUtf8(text, repaired)).part(part);
                               }},
                              {"(string url, string part, string key) -> string", queryValue}}});
  registry.add(
      {.name = "parse_url_tuple",
       .kind = FunctionKind::Table,
       .doc = "One row with the parts of a URL, as `parse_url` names them; `QUERY:k` is the value of the key k.",
       .overloads = {{"(string url, const string parts...) -> a string for each part", urlTuple, oneRowOfStrings}}});
}

} // namespace eltc::strings
