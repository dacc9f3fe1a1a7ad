#include "ir/functions/strings/Arguments.h"
#include "ir/functions/strings/Digest.h"
#include "ir/functions/strings/Strings.h"
#include "ir/kernels/Hash.h"
#include "ir/kernels/OnDemand.h"
#include "ir/support/Failure.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/CRC.h>
#include <openssl/evp.h>
#include <openssl/rand.h>

namespace eltc::strings {
namespace {

Kernel sha2(const CallSite &site) {
  int64_t bits = site.known(1) == nullptr ? -1 : site.known(1)->integer();
  // Hive asks Java for `SHA-` and the number.
  if (llvm::is_contained({0, 1, 224, 256, 384, 512}, bits))
    return rowKernel(Digest(fmt::format("SHA{}", bits == 0 ? 256 : bits)));
  return rowKernel([] { return NullableText(); });
}

int64_t checksum(string_view bytes) { return llvm::crc32(llvm::arrayRefFromStringRef(bytes)); }

auto hashing(HashVersion version) {
  return [version](Rest values) {
    int32_t hash = 0;
    for (size_t index = 0; index < values.size(); ++index)
      hash = hashKey(hash, values.get(index), values.type(index), version);
    return hash;
  };
}

enum class Direction : uint8_t { Decrypt, Encrypt };

/// Java's plain `AES`: each block by itself, with PKCS #5 padding.
auto aes(Direction direction) {
  return [direction](string_view input, string_view key) -> std::optional<std::string> {
    const EVP_CIPHER *cipher = key.size() == 16   ? ELTC_CRYPTO(EVP_aes_128_ecb)()
                               : key.size() == 24 ? ELTC_CRYPTO(EVP_aes_192_ecb)()
                               : key.size() == 32 ? ELTC_CRYPTO(EVP_aes_256_ecb)()
                                                  : nullptr;
    if (cipher == nullptr)
      return std::nullopt;
    if (input.empty() && direction == Direction::Decrypt)
      return "";
    std::unique_ptr<EVP_CIPHER_CTX, void (*)(EVP_CIPHER_CTX *)> context(ELTC_CRYPTO(EVP_CIPHER_CTX_new)(),
                                                                        ELTC_CRYPTO(EVP_CIPHER_CTX_free));
    std::vector<uint8_t> output(input.size() + EVP_MAX_BLOCK_LENGTH);
    int length = 0;
    int lastBlock = 0;
    if (ELTC_CRYPTO(EVP_CipherInit)(context.get(), cipher, llvm::StringRef(key).bytes_begin(), nullptr,
                                    static_cast<int>(direction)) != 1 ||
        ELTC_CRYPTO(EVP_CipherUpdate)(context.get(), output.data(), &length, llvm::StringRef(input).bytes_begin(),
                                      static_cast<int>(input.size())) != 1 ||
        ELTC_CRYPTO(EVP_CipherFinal)(context.get(), output.data() + length, &lastBlock) != 1)
      return std::nullopt;
    return std::string(output.begin(), output.begin() + length + lastBlock);
  };
}

std::string randomUuid() {
  std::array<uint8_t, 16> bytes{};
  if (ELTC_CRYPTO(RAND_bytes)(bytes.data(), bytes.size()) != 1)
    throw Failure("this machine gives no random numbers");
  // Version 4, variant 1.
  bytes[6] = (bytes[6] & 0x0F) | 0x40;
  bytes[8] = (bytes[8] & 0x3F) | 0x80;
  std::string text = llvm::toHex(bytes, /*LowerCase=*/true);
  for (size_t dash : {8, 13, 18, 23})
    text.insert(dash, "-");
  return text;
}

} // namespace

void addHashes(Registry &registry) {
  registry.beginFamily("Hashes and ciphers");
  registry.add({.name = "md5",
                .doc = "The MD5 digest, as 32 hexadecimal digits.",
                .overloads = {{"(string s) -> string", Digest("MD5")}, {"(binary b) -> string", Digest("MD5")}}});
  registry.add({.name = "sha1",
                .aliases = {"sha"},
                .doc = "The SHA-1 digest, as 40 hexadecimal digits.",
                .overloads = {{"(string s) -> string", Digest("SHA1")}, {"(binary b) -> string", Digest("SHA1")}}});
  registry.add({.name = "sha2",
                .doc = "The SHA-2 digest of 224, 256, 384 or 512 bits in hexadecimal, or NULL for another length.",
                .overloads = {{"(text|binary s, const int bits) -> string", sha2, refuseBareNull}}});
  registry.add({.name = "crc32",
                .doc = "The CRC-32 checksum.",
                .overloads = {{"(string s) -> bigint", checksum}, {"(binary b) -> bigint", checksum}}});
  registry.add({.name = "hash",
                .doc = "Java's hash code of the values, by which Hive 2 chooses a bucket.",
                .overloads = {{"([any values...]) -> int", hashing(HashVersion::Java)}}});
  registry.add({.name = "murmur_hash",
                .doc = "The Murmur3 hash of the values, by which Hive 3 and 4 choose a bucket.",
                .overloads = {{"([any values...]) -> int", withoutComputedBinaries(hashing(HashVersion::Murmur))}}});
  registry.add(
      {.name = "aes_encrypt",
       .doc = "The input, encrypted by AES in ECB mode, or NULL unless the key has 16, 24 or 32 bytes.",
       .overloads = {{"(text|binary input, text|binary key) -> binary", aes(Direction::Encrypt), refuseBareNull}}});
  registry.add({.name = "aes_decrypt",
                .doc = "What `aes_encrypt` was given, or NULL if the key does not fit.",
                .overloads = {{"(binary input, text|binary key) -> binary", aes(Direction::Decrypt), refuseBareNull}}});
  registry.add({.name = "uuid",
                .doc = "A new random UUID.",
                .deterministic = false,
                .overloads = {{"() -> string", randomUuid}}});
}

} // namespace eltc::strings
