#include "core/reduction/sampling.h"

#include <algorithm>
#include <cmath>

namespace dyad {
namespace {

template <class Quota>
std::vector<uint32_t> draw_from_each_class(const ClassMembers& members, uint64_t seed, const Quota& quota) {
  std::vector<uint32_t> drawn;
  std::vector<uint32_t> order;
  for (uint32_t label = 0; label < members.class_count(); ++label) {
    Random random(seed, label);
    order.assign(members[label].begin(), members[label].end());
    random.shuffle(order);
    const size_t count = quota(order.size(), random);
    for (size_t draw = 0; draw < count; ++draw) drawn.push_back(order[draw % order.size()]);
  }
  return drawn;
}

}  // namespace

std::vector<uint32_t> draw_balanced(const ClassMembers& members, size_t per_class, uint64_t seed) {
  return draw_from_each_class(members, seed, [&](size_t /*size*/, Random& /*random*/) { return per_class; });
}

std::vector<uint32_t> draw_proportional(const ClassMembers& members, size_t per_class, uint64_t seed) {
  const double rate = static_cast<double>(per_class * members.class_count()) / static_cast<double>(members.row_count());
  return draw_from_each_class(members, seed, [&](size_t size, Random& random) {
    // Rounding at random keeps each class's expected share exact.
    return std::max<size_t>(1, static_cast<size_t>(std::floor(rate * static_cast<double>(size) + random.uniform())));
  });
}

std::span<const uint32_t> RivalSampler::draw(uint32_t own, size_t count, Random& random) {
  const auto others = static_cast<uint32_t>(taken_.size() - 1);
  rivals_.clear();
  // Floyd's algorithm: one draw a rival, however near κ is to K.
  for (auto top = static_cast<uint32_t>(others - std::min<size_t>(count, others)); top < others; ++top) {
    const auto drawn = static_cast<uint32_t>(random.below(top + 1));
    rivals_.push_back(taken_[drawn] ? top : drawn);
    taken_[rivals_.back()] = true;
  }
  for (uint32_t& rival : rivals_) {
    taken_[rival] = false;
    if (rival >= own) ++rival;
  }
  return rivals_;
}

}  // namespace dyad
