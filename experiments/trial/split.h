#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "experiments/data/dataset_spec.h"

namespace dyad {

/// Which rows train and which are answered.
struct Split {
  enum class Kind {
    test,     ///< the training file against the test file
    heldout,  ///< the training file against the held-out file
    share,    ///< a stratified share of the training file against the rest of it
    fold,     ///< one fold of the training file against the rest of it
  };

  Kind kind = Kind::test;
  double share = 0;
  uint32_t fold = 0;
  uint32_t folds = 0;
  uint64_t seed = 0;
  /// With this seed, the training and test files are first pooled and split again in their proportions.
  std::optional<uint64_t> resplit = {};
  /// Then only some of the training rows are kept, drawn with this seed. A share or a fold is taken from those.
  std::optional<Thinning> thinning = {};
  uint64_t thinning_seed = 0;

  /// All the training rows are no thinning, and so share their trials with the whole set.
  void thin(const Thinning& wanted, uint64_t by_seed);

  /// What to do when too few training rows are left to choose on.
  std::string advice() const;

  /// Tells any two splits apart.
  std::string describe() const;
  /// Whether it was a split of the kind `test` that describe() gave this for. A record has only the description.
  static bool is_test(std::string_view description);
};

}  // namespace dyad
