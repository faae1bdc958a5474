#pragma once

#include <cstdint>
#include <memory>
#include <string_view>

struct XXH3_state_s;

namespace dyad {

/// XXH3, 64 bits. Model files hold these values, so the function can never change.
uint64_t hash_bytes(std::string_view bytes);

/// hash_bytes for input that comes in pieces.
class Hasher {
 public:
  Hasher();
  void add(std::string_view bytes);
  uint64_t value() const;

 private:
  std::unique_ptr<XXH3_state_s, void (*)(XXH3_state_s*)> state_;
};

}  // namespace dyad
