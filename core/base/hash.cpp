#include "core/base/hash.h"

#include <xxhash.h>
// Where the library has it, this picks the widest instructions at run time.
#if defined(DYAD_XXHASH_DISPATCH)
#include <xxh_x86dispatch.h>
#endif

#include <new>

namespace dyad {

uint64_t hash_bytes(std::string_view bytes) { return XXH3_64bits(bytes.data(), bytes.size()); }

Hasher::Hasher() : state_(XXH3_createState(), [](XXH3_state_t* state) { XXH3_freeState(state); }) {
  if (!state_) throw std::bad_alloc();
  XXH3_64bits_reset(state_.get());
}

void Hasher::add(std::string_view bytes) { XXH3_64bits_update(state_.get(), bytes.data(), bytes.size()); }

uint64_t Hasher::value() const { return XXH3_64bits_digest(state_.get()); }

}  // namespace dyad
