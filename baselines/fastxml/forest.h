#pragma once

#include "core/index/term_matcher.h"
#include "core/model/model.h"

namespace dyad::fastxml {

struct Node {
  /// The child for a score of at most 0; the other follows it. 0 in a leaf.
  uint32_t first_child = 0;
  float bias = 0;
};

/// All trees in flat arrays; a child comes after its parent.
struct Forest {
  Array<uint32_t> roots;
  Array<Node> nodes;
  /// One row a node: a separator's weights by term, or a leaf's shares by class.
  SparseRows contents;

  /// The leaf that a row reaches. The matcher holds the row's terms.
  Row leaf(uint32_t root, Row row, TermMatcher& matcher) const;

  void save(ModelWriter& writer) const;
  static Forest load(const StoredModel& stored);
};

/// `label_weights` scale each class's gain and its share of a leaf.
Forest grow_forest(const TrainingJob& job, const SparseRows& rows, std::span<const float> label_weights);

}  // namespace dyad::fastxml
