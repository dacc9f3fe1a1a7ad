#pragma once

#include "tools/eltc/Arguments.h"
#include "tools/eltc/Console.h"

namespace eltc::cli {

ExitStatus compile(const Arguments &arguments, Registry &registry, Console &console);
ExitStatus check(const Arguments &arguments, Registry &registry, Console &console);
ExitStatus run(const Arguments &arguments, Registry &registry, Console &console);
ExitStatus explainJob(const Arguments &arguments, Registry &registry, Console &console);
ExitStatus opt(const Arguments &arguments, Registry &registry, Console &console);
ExitStatus functions(const Arguments &arguments, Registry &registry, Console &console);

} // namespace eltc::cli
