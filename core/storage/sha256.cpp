#include "core/storage/sha256.h"

#include <openssl/evp.h>

#include <array>

#include "core/base/error.h"
#include "core/storage/descriptor.h"

namespace dyad {

Sha256::Sha256() : context_(EVP_MD_CTX_new(), EVP_MD_CTX_free) {
  if (!context_ || EVP_DigestInit_ex(context_.get(), EVP_sha256(), nullptr) != 1) fail("OpenSSL offers no SHA-256");
}

void Sha256::add(std::string_view bytes) { EVP_DigestUpdate(context_.get(), bytes.data(), bytes.size()); }

std::string Sha256::finish() {
  std::array<unsigned char, 32> digest{};
  EVP_DigestFinal_ex(context_.get(), digest.data(), nullptr);
  std::string hex;
  for (const unsigned char byte : digest) hex.append({"0123456789abcdef"[byte / 16], "0123456789abcdef"[byte % 16]});
  return hex;
}

std::string sha256_of(std::string_view bytes) {
  Sha256 hash;
  hash.add(bytes);
  return hash.finish();
}

std::string sha256_of_file(const std::string& path) {
  const Descriptor file = Descriptor::for_reading(path);
  Sha256 hash;
  std::string buffer(size_t{1} << 18, '\0');
  while (const size_t size = file.read_some(buffer.data(), buffer.size())) hash.add({buffer.data(), size});
  return hash.finish();
}

double fraction_at(const std::string& digest, size_t first) {
  return static_cast<double>(std::stoull(digest.substr(first, fraction_digits), nullptr, 16)) * 0x1p-32;
}

}  // namespace dyad
