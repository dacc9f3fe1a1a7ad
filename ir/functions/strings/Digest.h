#pragma once

#include <llvm/ADT/SmallString.h>

#include <memory>
#include <string>
#include <string_view>

struct evp_md_ctx_st;

namespace eltc::strings {

/// A row kernel that gives a message digest in hexadecimal. OpenSSL starts at the first row, not while compiling.
class Digest {
public:
  /// By OpenSSL's name.
  explicit Digest(std::string algorithm) : name_(std::move(algorithm)) {}
  /// A copy has a context of its own.
  Digest(const Digest &other) : Digest(other.name_) {}
  Digest &operator=(const Digest &) = delete;

  /// The result lasts until the next call.
  std::string_view operator()(std::string_view bytes);

private:
  std::string name_;
  std::shared_ptr<evp_md_ctx_st> context_;
  llvm::SmallString<128> hex_;
};

} // namespace eltc::strings
