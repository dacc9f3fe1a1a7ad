#pragma once

#include "tools/driver/DiskFiles.h"
#include "tools/eltc/Console.h"

namespace eltc::cli {

/// Whether the path is `-`, a device or a pipe, where a second text would follow the first and not replace it.
bool isStream(const std::string &path);

/// Replaces a file whole or not at all; no path, or `-`, is standard output. Throws a Failure if it cannot, and a
/// WrongCall for one of the inputs.
void writeOutput(const std::string &path, std::string_view text, const DiskFiles &inputs, Console &console);

} // namespace eltc::cli
