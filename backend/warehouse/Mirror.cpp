#include "backend/warehouse/Mirror.h"

#include "backend/warehouse/Catalog.h"
#include "backend/warehouse/Transaction.h"

namespace eltc::warehouse {
namespace {

void linkFiles(const std::string &folder, const std::string &mirror) {
  fs::create_directory(mirror);
  for (const std::string &name : namesIn(folder)) {
    if (name == ownFolder)
      continue;
    if (std::string path = join(folder, name); fs::is_directory(fs::symlink_status(path)))
      linkFiles(path, join(mirror, name));
    else
      fs::create_symlink(path, join(mirror, name));
  }
}

} // namespace

Mirror::Mirror(const Warehouse::Options &real) {
  Root root(real.root);
  if (isThere(root.forReading(lockPath)))
    lock_.emplace(root, real.progress, real.note);
  if (Transaction::isUnfinished(root))
    throw Failure("an earlier run stopped in the middle of a step, and left the warehouse `{}` so", root.path())
        .help("any `eltc run` that uses it undoes that step first");
  try {
    reflect(root);
  } catch (...) {
    remove();
    throw;
  }
}

Mirror::~Mirror() { remove(); }

void Mirror::reflect(const Root &real) const {
  linkFiles(real.path(), path_);
  fs::create_directory(join(path_, ownFolder));
  if (isThere(real.forReading(catalogPath)))
    formats::appendToFile(join(path_, catalogPath), formats::readFile(real.forReading(catalogPath)));
}

void Mirror::remove() const {
  std::error_code leftBehind;
  fs::remove_all(path_, leftBehind);
}

} // namespace eltc::warehouse
