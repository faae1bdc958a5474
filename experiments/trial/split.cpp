#include "experiments/trial/split.h"

#include <fmt/core.h>

#include "core/base/strings.h"

namespace dyad {

void Split::thin(const Thinning& wanted, uint64_t by_seed) {
  if (wanted.keeps_all()) return;
  thinning = wanted;
  thinning_seed = by_seed;
}

std::string Split::advice() const {
  return resplit ? "give a 'heldout' file and drop 'resplit', which does not use one" : "give a 'heldout' file";
}

std::string Split::describe() const {
  if (thinning) {
    return fmt::format("{}, {} by seed {}", Split{kind, share, fold, folds, seed, resplit}.describe(),
                       thinning->describe(), thinning_seed);
  }
  if (resplit)
    return fmt::format("{}, split again by seed {}", Split{kind, share, fold, folds, seed}.describe(), *resplit);
  if (kind == Kind::share) return fmt::format("held-out share {} by seed {}", share, seed);
  if (kind == Kind::fold) return fmt::format("fold {} of {} by seed {}", fold + 1, folds, seed);
  return kind == Kind::test ? "test" : "held-out file";
}

bool Split::is_test(std::string_view description) {
  return take_until(description, ',') == Split{Kind::test}.describe();
}

}  // namespace dyad
