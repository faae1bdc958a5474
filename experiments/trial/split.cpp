#include "experiments/trial/split.h"

#include <fmt/core.h>

namespace dyad {

std::string Split::describe() const {
  if (resplit)
    return fmt::format("{}, split again by seed {}", Split{kind, share, fold, folds, seed}.describe(), *resplit);
  if (kind == Kind::share) return fmt::format("held-out share {} by seed {}", share, seed);
  if (kind == Kind::fold) return fmt::format("fold {} of {} by seed {}", fold + 1, folds, seed);
  return kind == Kind::test ? "test" : "held-out file";
}

}  // namespace dyad
