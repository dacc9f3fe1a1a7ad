#pragma once

#include "ir/types/Type.h"

#include <orc/Type.hh>

namespace eltc::formats {

/// Each fails for a type that the other side lacks.
Type fromOrcType(const orc::Type &type);
std::unique_ptr<orc::Type> toOrcType(Type type);

} // namespace eltc::formats
