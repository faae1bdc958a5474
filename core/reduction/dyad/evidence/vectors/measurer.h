#pragma once

#include "core/reduction/dyad/evidence/vectors/local_ridge.h"
#include "core/reduction/dyad/evidence/vectors/vector_query.h"
#include "core/reduction/dyad/shortlist.h"

namespace dyad {

/// How near the document is to one candidate.
struct Nearness {
  float centroid = 0;
  float mean_row = 0;
  float nearest_row = 0;
  float nearest_three = 0;
  float soft_nearest = 0;
  float ridge = 0;
  /// The cosine with the centroid that the regression estimates for the document.
  float estimate = 0;
  float fit = 0;
  /// Says how alike the class's rows are, and how far they are from the usual.
  float centroid_length = 0;
};

/// The fixed sum of the measures that serves where there are no lessons.
float fit_of(const Nearness& nearness);

/// Measures every candidate of a shortlist. One for each thread.
class Measurer {
 public:
  /// Zeros if the document has no vector. Valid until the next call.
  std::span<const Nearness> measure(const Shortlist& list, const VectorStore& store);

 private:
  void measure_classes(const Shortlist& list, const VectorStore& store);
  /// A class may have most of the rows, so here it is judged by those among the nearest of all.
  void measure_sets(const Shortlist& list, const VectorStore& store);
  /// `own` are the class's nearest rows, best first.
  void measure_class(const Candidate& candidate, std::span<const Scored> own, const VectorStore& store,
                     Nearness& nearness);
  void compare_with_estimate(std::span<const Candidate> candidates);

  VectorQuery query_;
  LocalRidge ridge_;
  /// The rows of the regression.
  std::vector<Scored> near_;
  std::vector<std::vector<Scored>> of_candidate_;
  std::vector<Nearness> all_;
  /// Of each candidate's centroid.
  std::vector<float> directions_;
  std::vector<float> estimate_;
};

}  // namespace dyad
