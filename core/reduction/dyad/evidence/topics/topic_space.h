#pragma once

#include <array>
#include <span>

#include "core/data/ranked_bits.h"
#include "core/reduction/dyad/evidence.h"
#include "core/reduction/dyad/evidence/topics/topic_table.h"

namespace dyad {

/// A small dense space in which terms that occur together lie close, so that a class can fit a document through words
/// that it has never seen. It is learned without labels, and so gives away nothing about a left-out row.
struct TopicSpace final : Learned {
  /// Each term's row of `of_term`, or none for a term too rare to place.
  RankedBits row_of_term;
  TopicTable of_term;
  /// The sum of the vectors of each class's documents.
  TopicTable of_class;

  /// Latent semantic analysis of the weighted rows, by subspace iteration. The vectors are rounded if the index is
  /// packed.
  static TopicSpace learn(const Dataset& data, const ClassIndex& classes, const ClassMembers& members, uint64_t seed);

  /// The terms of a document that the space has.
  struct Placed {
    std::vector<uint32_t> in_document;
    std::vector<uint32_t> rows;
    /// Only scratch.
    std::vector<float> weights;
  };

  /// At unit length, or zero.
  TopicVector of_document(Row weighted, Placed& placed) const;

  std::vector<TopicVector> sum_classes(const Dataset& data, const Weighting& weighting,
                                       const ClassMembers& members) const;

  void save(ModelWriter& writer) const override;
  static TopicSpace load(const StoredModel& stored);
  /// The space stays as it is, so new terms have no place in it.
  std::shared_ptr<const Learned> updated(const UpdateJob& job, const ClassIndex& index) const override;
};

inline void add_scaled(TopicVector& sum, const TopicVector& vector, float scale) {
  for (size_t topic = 0; topic < topic_width; ++topic) sum[topic] += scale * vector[topic];
}

/// To unit length, unless it is zero.
void normalise(TopicVector& vector);
float dot(const TopicVector& a, const TopicVector& b);

}  // namespace dyad
