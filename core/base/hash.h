#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string_view>

struct XXH3_state_s;

namespace dyad {

/// XXH3, 64 bits. Model files hold these values, so the function can never change.
uint64_t hash_bytes(std::string_view bytes);

/// The items must have no padding.
template <class Item>
uint64_t hash_items(std::span<const Item> items) {
  return hash_bytes({reinterpret_cast<const char*>(items.data()), items.size_bytes()});
}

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
