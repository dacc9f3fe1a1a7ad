#include "ir/functions/strings/Digest.h"

#include "ir/kernels/OnDemand.h"
#include "ir/support/Failure.h"

#include <llvm/ADT/StringExtras.h>
#include <openssl/evp.h>

namespace eltc::strings {

std::string_view Digest::operator()(std::string_view bytes) {
  // A context remembers its algorithm, which is dear to look up.
  const EVP_MD *algorithm = nullptr;
  if (!context_) {
    context_.reset(ELTC_CRYPTO(EVP_MD_CTX_new)(), ELTC_CRYPTO(EVP_MD_CTX_free));
    algorithm = ELTC_CRYPTO(EVP_get_digestbyname)(name_.c_str());
  }
  uint8_t digest[EVP_MAX_MD_SIZE];
  unsigned length = 0;
  if (ELTC_CRYPTO(EVP_DigestInit_ex2)(context_.get(), algorithm, nullptr) != 1 ||
      ELTC_CRYPTO(EVP_DigestUpdate)(context_.get(), bytes.data(), bytes.size()) != 1 ||
      ELTC_CRYPTO(EVP_DigestFinal_ex)(context_.get(), digest, &length) != 1)
    throw Failure("this machine's OpenSSL cannot compute {}", name_).onlyLocally();
  llvm::toHex(llvm::ArrayRef(digest, length), /*LowerCase=*/true, hex_);
  return hex_.str();
}

} // namespace eltc::strings
