#pragma once

#include <cstddef>
#include <span>

namespace dyad {

/// The first ten are those of `ds`, and the last is the constant 1. feature_kernel.cpp names them all, in order.
inline constexpr size_t list_feature_count = 64;

namespace kernels {

/// What depends on a term of the document alone.
struct TermFacts {
  float weight;        ///< w
  float idf;           ///< I_t
  float rarity;        ///< L / F_t
  float log_rarity;    ///< ln(1 + L / F_t)
  float per_document;  ///< 1 / (df_t + 1)
  float class_idf;     ///< c
  float loyalty;       ///< the chance that two documents with the term share their class
  // The kernel fills these. Over the candidates: how many have the term, in how many documents, and its greatest
  // centroid weight.
  float holders = 0;
  float listed = 0;
  float peak = 0;
};

/// The rows of FeatureInputs::classes.
enum ClassFact {
  fact_documents,
  fact_length,
  fact_per_norm,
  fact_terms,
  fact_pairs,
  fact_triples,
  fact_cosine,
  fact_topic_length,
  class_fact_count
};

/// Every row is `width` long, with one column a candidate.
struct FeatureInputs {
  size_t candidates;
  size_t width;
  std::span<TermFacts> terms;
  /// As Shortlist::shared.
  const float* shared;
  const float* classes;
  /// For each term, and last for the whole document, the cosine with the candidate in the topic space.
  const float* affinities;
  float per_mean_length;
  float best_cosine;
  float fifth_cosine;
};

/// Writes list_feature_count values for each candidate.
void list_features(const FeatureInputs& inputs, float* features);

}  // namespace kernels
}  // namespace dyad
