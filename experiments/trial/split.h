#pragma once

#include <cstdint>
#include <optional>
#include <string>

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

  /// Tells any two splits apart.
  std::string describe() const;
};

}  // namespace dyad
