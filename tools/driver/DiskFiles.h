#pragma once

#include "frontend/bind/Bind.h"

namespace eltc {

class DiskFiles final : public Files {
public:
  std::string read(const std::string &path) const override;
  std::optional<std::vector<std::string>> list(const std::string &path) const override;
  std::string absolute(const std::string &path) const override;

  /// Whether this is an input, under any name, and so must not be written.
  bool wasRead(const std::string &path) const;

private:
  mutable std::set<std::string> read_;
};

} // namespace eltc
