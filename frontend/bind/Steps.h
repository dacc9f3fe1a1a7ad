#pragma once

#include "frontend/bind/Context.h"

namespace eltc::bind {

ir::Step bindStep(const Place &place, const ast::Step &step);

} // namespace eltc::bind
