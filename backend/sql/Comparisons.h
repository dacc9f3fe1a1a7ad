#pragma once

#include "ir/functions/Function.h"

namespace eltc::sql {

inline std::string_view symbolOf(Op comparison) {
  switch (comparison) {
  case Op::NotEqual:
    return "<>";
  case Op::Less:
    return "<";
  case Op::LessEqual:
    return "<=";
  case Op::Greater:
    return ">";
  case Op::GreaterEqual:
    return ">=";
  default:
    return "=";
  }
}

} // namespace eltc::sql
