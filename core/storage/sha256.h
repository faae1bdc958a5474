#pragma once

#include <memory>
#include <string>
#include <string_view>

struct evp_md_ctx_st;

namespace dyad {

class Sha256 {
 public:
  Sha256();
  void add(std::string_view bytes);
  /// In lower-case hexadecimal. Call it once.
  std::string finish();

 private:
  std::unique_ptr<evp_md_ctx_st, void (*)(evp_md_ctx_st*)> context_;
};

std::string sha256_of(std::string_view bytes);

std::string sha256_of_file(const std::string& path);

inline constexpr size_t fraction_digits = 8;

/// So many hexadecimal digits of a digest, from `first` on, as a number from 0 to below 1.
double fraction_at(const std::string& digest, size_t first);

}  // namespace dyad
