#pragma once

#include "backend/formats/Format.h"

namespace eltc::formats {

/// Far smaller than Hive's, since a stripe is the least that a thread can scan, and a writer holds one in memory.
constexpr uint64_t orcStripeSize = uint64_t{4} << 20;

uint64_t orcRowCount(const Layout &layout, const DataFile &file);
/// Reads the stripes that start in the split.
std::unique_ptr<Reader> orcReader(const Layout &layout, const Split &split, const Selection &selection);
std::unique_ptr<Writer> orcWriter(const Layout &layout, const std::string &path);

/// Whether Hive reads an ORC scalar of one type for a column of the other, and a local run does too.
bool canEvolve(Type stored, Type declared);
/// The value that Hive then reads. Unlike a cast, it is NULL wherever the value does not fit.
Value evolve(const Value &value, Type stored, Type declared);

} // namespace eltc::formats
