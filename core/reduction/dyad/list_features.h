#pragma once

#include <span>
#include <vector>

#include "core/reduction/dyad/shortlist.h"

namespace dyad {

/// The first ten are those of `ds`, and the last is the constant 1. list_features.cpp names them all, in order.
inline constexpr size_t list_feature_count = 64;

/// Computes the features of every candidate of a shortlist. One for each thread.
class ListFeatureMaker {
 public:
  explicit ListFeatureMaker(const Topics& topics) : topics_(topics) {}

  /// list_feature_count values for each candidate. Valid until the next call.
  std::span<float> features_of(const Shortlist& list);

 private:
  /// What depends on the term alone.
  struct Term {
    float weight;        // w
    float idf;           // I_t
    float rarity;        // L / F_t
    float log_rarity;    // ln(1 + L / F_t)
    float per_document;  // 1 / (df_t + 1)
    float class_idf;     // c
    float loyalty;       // the chance that two documents with the term share their class
    // Over the candidates: how many have the term, in how many documents, and its greatest centroid weight.
    float holders = 0;
    float listed = 0;
    float peak = 1e-9F;
    uint32_t last_holder = no_id;
  };
  struct Features;

  void describe_terms(const Shortlist& list);
  void relate_topics(const Shortlist& list);
  void add_shared_terms(const Shortlist& list, uint32_t place, Features& features);
  void add_missing_terms(uint32_t place, Features& features) const;
  void add_context(const Shortlist& list, uint32_t place, Features& features) const;

  const Topics& topics_;
  std::vector<Term> terms_;
  // The cosine of each term's topic vector with each candidate's, in rows of `width_`.
  std::vector<float> affinities_;
  size_t width_ = 0;
  std::vector<TopicVector> term_topics_;
  std::vector<float> candidate_topics_;
  std::vector<float> topic_lengths_;
  std::vector<float> topic_cosines_;
  std::vector<float> features_;
};

}  // namespace dyad
