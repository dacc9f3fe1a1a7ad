#pragma once

#include "backend/local/Engine.h"
#include "backend/local/Scratch.h"

namespace eltc::local {

/// Runs the commands of `transform` stages.
class Scripts {
public:
  /// A local file or folder, to be copied to the working folder of each script from now on.
  void addFile(const std::string &path);

  /// Runs each Transform of the relation, and puts what it printed in its place.
  const ir::Rel *run(const ir::Rel *rel, Engine &engine, Scratch &scratch) const;

private:
  void furnish(const std::filesystem::path &workingFolder) const;

  std::vector<std::filesystem::path> files_;
};

} // namespace eltc::local
