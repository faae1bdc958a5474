#pragma once

#include <optional>

#include "core/data/weighting.h"
#include "core/index/class_statistics.h"
#include "core/index/inverted_index.h"
#include "core/index/packed_classes.h"

namespace dyad {

/// The classes of a training set, ready to be searched and compared with a document. Immutable.
struct ClassIndex {
  Weighting weighting;
  ClassStatistics statistics;
  InvertedIndex centroids;
  /// If there is one, it stands in for `centroids`, which is empty, and for `statistics.terms`, which has no rows
  /// once training is over, and until then may have only what lessons take out.
  std::optional<PackedClasses> packed = {};

  static ClassIndex build(const Dataset& data, const Weighting& weighting, float search_error = 0) {
    const ClassStatistics statistics = ClassStatistics::collect(data, weighting);
    const auto weigh = [&](uint32_t label, size_t first, std::span<float> weights) {
      statistics.centroid_weights(label, first, weights);
    };
    return {weighting, statistics, InvertedIndex({statistics.terms.pattern(), weigh}, search_error)};
  }

  uint32_t class_count() const { return statistics.class_count(); }
  uint32_t term_count() const { return statistics.terms.columns; }

  float search_weight(uint32_t term, uint32_t label) const {
    return packed ? packed->search_weight(term, label) : centroids.weight(term, label);
  }

  /// At the end of training or of an update, keeps only what a file would.
  void drop_what_is_packed();

  void save(ModelWriter& writer) const;
  static ClassIndex load(const ModelReader& reader, uint32_t terms, uint32_t classes);
};

}  // namespace dyad
