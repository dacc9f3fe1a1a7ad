#pragma once

// ANTLR undefines EOF, which fmt needs.
#include <fmt/format.h>

#include <EltParser.h>

namespace eltc::parse {

/// The generated parser, which names the kinds of token, the rules and their nodes.
using G = grammar::EltParser;

} // namespace eltc::parse
