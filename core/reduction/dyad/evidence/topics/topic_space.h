#pragma once

#include <array>
#include <span>

#include "core/reduction/dyad/evidence.h"

namespace dyad {

inline constexpr size_t topic_width = 64;
using TopicVector = std::array<float, topic_width>;

/// A small dense space in which terms that occur together lie close, so that a class can fit a document through words
/// that it has never seen. It is learned without labels, and so gives away nothing about a left-out row.
struct TopicSpace final : Learned {
  /// Each term's row of `of_term`, or no_id for a term too rare to place.
  Array<uint32_t> row_of_term;
  Array<TopicVector> of_term;
  /// The sum of the vectors of each class's documents.
  Array<TopicVector> of_class;

  /// Latent semantic analysis of the weighted rows, by subspace iteration.
  static TopicSpace learn(const Dataset& data, const Weighting& weighting, const ClassMembers& members, uint64_t seed);

  /// At unit length, or zero.
  TopicVector of_document(Row weighted) const;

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
