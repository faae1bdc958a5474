#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "core/evaluation/propensity.h"

// The measures of extreme classification, which hold a row's first answers against the set of its labels.
namespace dyad {

inline constexpr size_t ranked_answers = 5;

inline constexpr std::array ranking_measure_names = {
    "precision_at_1", "precision_at_3", "precision_at_5", "ndcg_at_1",   "ndcg_at_3",   "ndcg_at_5",
    "psp_at_1",       "psp_at_3",       "psp_at_5",       "recall_at_1", "recall_at_3", "recall_at_5"};

/// Fractions, in the order of the names.
using RankingMeasures = std::array<double, ranking_measure_names.size()>;

/// Each measure is what the rows gained over what they could have gained, so the tallies of rows add up.
class RankingTally {
 public:
  /// `truths` is not empty. An answer of no_id is wrong, and so is one that was given before.
  static RankingTally of_row(std::span<const uint32_t> truths, std::span<const uint32_t> answers,
                             const InversePropensities& weights);

  RankingTally& operator+=(const RankingTally& other);

  RankingMeasures measures() const;
  uint64_t rows() const { return rows_; }
  double labels_a_row() const { return static_cast<double>(labels_) / static_cast<double>(rows_); }
  bool has_several_labels() const { return labels_ > rows_; }

 private:
  RankingMeasures gained_ = {};
  RankingMeasures possible_ = {};
  uint64_t rows_ = 0;
  uint64_t labels_ = 0;
};

}  // namespace dyad
