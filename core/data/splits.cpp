#include "core/data/splits.h"

#include <algorithm>
#include <cmath>

#include "core/base/random.h"
#include "core/data/dataset.h"

namespace dyad {
namespace {

template <class Visit>
void for_each_shuffled_class(std::span<const uint32_t> labels, uint32_t class_count, Random& random,
                             const Visit& visit) {
  const ClassMembers members(labels, class_count);
  std::vector<uint32_t> rows;
  for (uint32_t label = 0; label < class_count; ++label) {
    rows.assign(members[label].begin(), members[label].end());
    random.shuffle(rows);
    if (!rows.empty()) visit(rows);
  }
}

}  // namespace

std::vector<uint32_t> stratified_folds(std::span<const uint32_t> labels, uint32_t class_count, uint32_t folds,
                                       uint64_t seed) {
  std::vector<uint32_t> fold_of(labels.size());
  Random random(seed);
  size_t dealt = 0;
  for_each_shuffled_class(labels, class_count, random, [&](const std::vector<uint32_t>& rows) {
    for (const uint32_t row : rows) fold_of[row] = dealt++ % folds;
  });
  return fold_of;
}

std::vector<bool> stratified_holdout(std::span<const uint32_t> labels, uint32_t class_count, double share,
                                     uint64_t seed) {
  std::vector<bool> held(labels.size());
  Random random(seed);
  // Carrying the fraction from class to class keeps the total right, however small the classes.
  double owed = 0.5 + random.uniform() / 2;
  for_each_shuffled_class(labels, class_count, random, [&](const std::vector<uint32_t>& rows) {
    if (rows.size() == 1) return;
    owed += share * static_cast<double>(rows.size());
    const auto whole = static_cast<size_t>(owed);
    owed -= static_cast<double>(whole);
    for (size_t place = 0; place < std::min(whole, rows.size() - 1); ++place) held[rows[place]] = true;
  });
  return held;
}

std::vector<bool> draw_from_each_class(std::span<const uint32_t> labels, uint32_t class_count, size_t most,
                                       uint64_t seed) {
  std::vector<bool> drawn(labels.size());
  // A stream of its own, for a split of the same rows may have this seed.
  Random random(seed, 1);
  for_each_shuffled_class(labels, class_count, random, [&](const std::vector<uint32_t>& rows) {
    for (size_t place = 0; place < std::min(most, rows.size()); ++place) drawn[rows[place]] = true;
  });
  return drawn;
}

std::vector<bool> draw_share(size_t rows, double share, uint64_t seed) {
  const auto count = static_cast<size_t>(std::llround(share * static_cast<double>(rows)));
  return draw_from_each_class(std::vector<uint32_t>(rows), 1, std::max<size_t>(count, 1), seed);
}

}  // namespace dyad
