#pragma once

#include <array>

namespace dyad {

/// A feature of the group `taxonomy`, and its weight in the built-in scorer.
struct PriorWeight {
  const char* feature;
  float weight;
};

/// The scorer that needs no coded row: the log-odds of a class against "none of these" are these weighted features and
/// the bias. `make prior` fits and prints them. Stored models read them, so once released they may not change.
inline constexpr std::array<PriorWeight, 6> prior_weights = {{{"name_cosine", 2.28F},
                                                              {"name_covers_document", 7.14F},
                                                              {"name_covered", 4.33F},
                                                              {"parent_adds", 5.56F},
                                                              {"description_adds", 1.74F},
                                                              {"parent_cosine", 0.39F}}};
inline constexpr float prior_bias = -7.66F;

}  // namespace dyad
