#pragma once

#include "backend/warehouse/Lock.h"
#include "backend/warehouse/Warehouse.h"

namespace eltc::warehouse {

/// A warehouse to rehearse in: temporary folders, with a link for each file of the real one. No file is ever changed
/// in place, so whatever happens to the mirror, the real one stays as it is.
class Mirror {
public:
  /// It holds the real one's lock, so that the links keep their files.
  explicit Mirror(const Warehouse::Options &real);
  Mirror(const Mirror &) = delete;
  Mirror &operator=(const Mirror &) = delete;
  ~Mirror();

  const std::string &path() const { return path_; }

private:
  void reflect(const Root &real) const;
  void remove() const;

  std::optional<Lock> lock_;
  std::string path_ = newTemporaryPath();
};

} // namespace eltc::warehouse
