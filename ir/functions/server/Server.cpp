#include "ir/functions/server/Server.h"

#include "ir/functions/BuiltIns.h"

namespace eltc {

void server::addRecords(Registry &registry, std::span<const Record> records) {
  for (const Record &record : records) {
    Function function{
        .name = record.name, .kind = record.kind, .doc = record.doc, .deterministic = record.deterministic};
    for (std::string_view signature : record.signatures)
      if (!signature.empty())
        function.overloads.push_back({signature});
    registry.add(std::move(function));
  }
}

void addServerFunctions(Registry &registry) {
  using namespace server;
  registry.beginFamily("Only on a server: its state and Java");
  addState(registry);
  addReflection(registry);
  registry.beginFamily("Only on a server: sketches");
  addSketches(registry);
  registry.beginFamily("Only on a server: geometry");
  addGeometry(registry);
  registry.beginFamily("Only on a server: Hive's internals");
  addInternals(registry);
}

} // namespace eltc
