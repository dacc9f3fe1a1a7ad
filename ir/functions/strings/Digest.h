#pragma once

#include <memory>
#include <string>
#include <string_view>

struct evp_md_st;

namespace eltc::strings {

/// A row kernel that gives a message digest in hexadecimal. OpenSSL starts at the first row, not while compiling.
class Digest {
public:
  /// By OpenSSL's name.
  explicit Digest(std::string algorithm) : name_(std::move(algorithm)) {}

  std::string operator()(std::string_view bytes);

private:
  std::string name_;
  std::shared_ptr<evp_md_st> algorithm_;
};

} // namespace eltc::strings
