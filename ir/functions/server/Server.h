#pragma once

#include "ir/plugin/Registry.h"

#include <array>

// The functions that only a server computes. Their records have no kernel, so they compile and a local run refuses
// them.

namespace eltc::server {

struct Record {
  std::string_view name;
  std::string_view doc;
  /// Those that are not empty.
  std::array<std::string_view, 4> signatures;
  FunctionKind kind = FunctionKind::Scalar;
  bool deterministic = true;
};

void addRecords(Registry &registry, std::span<const Record> records);

void addState(Registry &registry);
void addReflection(Registry &registry);
void addSketches(Registry &registry);
void addGeometry(Registry &registry);
void addInternals(Registry &registry);

} // namespace eltc::server
