#include "ir/functions/strings/Digest.h"

#include "ir/support/Failure.h"

#include <llvm/ADT/StringExtras.h>
#include <openssl/evp.h>

namespace eltc::strings {

std::string Digest::operator()(std::string_view bytes) {
  if (!algorithm_)
    algorithm_.reset(EVP_MD_fetch(nullptr, name_.c_str(), nullptr), EVP_MD_free);
  uint8_t digest[EVP_MAX_MD_SIZE];
  unsigned length = 0;
  if (!algorithm_ || EVP_Digest(bytes.data(), bytes.size(), digest, &length, algorithm_.get(), nullptr) != 1)
    throw Failure("this machine's OpenSSL cannot compute {}", name_).onlyLocally();
  return llvm::toHex(llvm::ArrayRef(digest, length), /*LowerCase=*/true);
}

} // namespace eltc::strings
