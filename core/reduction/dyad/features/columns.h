#pragma once

#include <vector>

#include "core/reduction/dyad/shortlist.h"

namespace dyad {

// Bounds that keep every quotient finite in single precision, whatever the values.
inline constexpr double least_length = 1e-30;
inline constexpr double greatest_length = 1e30;
inline constexpr double greatest_rarity = 1e15;
inline constexpr float least_peak = 1e-9F;

/// What depends on a term of the document but on no one candidate. PairedTerm explains the names.
struct TermFacts {
  float weight;
  float idf = 0;
  float rarity;
  float log_rarity = 0;  ///< ln(1 + rarity)
  float per_document;    ///< 1 / (df_t + 1)
  float specificity = 0;
  float loyalty;
  /// Over the candidates: how many have the term, in how many rows, and its greatest centroid weight.
  float holders = 0;
  float listed_rows = 0;
  float peak = 0;
};

/// What several kernels need of a shortlist, worked out once.
struct Columns {
  /// The rows of `classes`. ClassTotals and Candidate explain them.
  enum ClassFact { rows, length, distinct_terms, pairs, triples, per_norm, cosine, fact_count };

  std::vector<TermFacts> terms;
  /// Rows as wide as the shortlist, with one column a candidate.
  AlignedVector<float> classes;
  /// For each SIMD vector's worth of candidates, a row as long as `terms`: the terms that any of them has, and their
  /// number.
  std::vector<uint32_t> shared_terms;
  std::vector<uint32_t> shared_counts;

  void describe(const Shortlist& list);

 private:
  void describe_terms(const Query& query);

  std::vector<float> logarithms_;
};

}  // namespace dyad
