#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/base/random.h"
#include "core/data/dataset.h"

namespace dyad {

/// The first sampling: μ rows of every class. A smaller class gives all of its own, and then repeats.
std::vector<uint32_t> draw_balanced(const ClassMembers& members, size_t per_class, uint64_t seed);

/// The first sampling of the authors' script: about K μ rows in proportion to class size, and at least one a class.
std::vector<uint32_t> draw_proportional(const ClassMembers& members, size_t per_class, uint64_t seed);

/// The second sampling. One for each thread.
class RivalSampler {
 public:
  explicit RivalSampler(uint32_t class_count) : taken_(class_count) {}

  /// κ distinct classes other than `own`, each set equally likely; all of them if there are no more than κ.
  /// Valid until the next call.
  std::span<const uint32_t> draw(uint32_t own, size_t count, Random& random);

 private:
  std::vector<bool> taken_;
  std::vector<uint32_t> rivals_;
};

}  // namespace dyad
