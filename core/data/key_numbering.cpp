#include "core/data/key_numbering.h"

namespace dyad {

void KeyNumbering::grow() {
  std::vector<Slot> old = std::exchange(slots_, large_vector<Slot>(2 * slots_.size()));
  --shift_;
  // Whether a slot is used is a branch that the processor cannot foresee.
  size_t used = 0;
  for (const Slot slot : old) {
    old[used] = slot;
    used += slot.number != no_id ? 1 : 0;
  }
  for (const Slot slot : std::span(old).first(used)) slots_[place_of(slot.key)] = slot;
}

}  // namespace dyad
