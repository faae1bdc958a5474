#pragma once

#include "core/data/weighting.h"
#include "core/index/class_statistics.h"
#include "core/index/inverted_index.h"

namespace dyad {

/// The classes of a training set, ready to be searched and compared with a document. Immutable.
struct ClassIndex {
  Weighting weighting;
  ClassStatistics statistics;
  InvertedIndex centroids;

  static ClassIndex build(const Dataset& data, const Weighting& weighting, float search_error = 0) {
    const ClassStatistics statistics = ClassStatistics::collect(data, weighting);
    const auto weigh = [&](uint32_t label, size_t first, std::span<float> weights) {
      statistics.centroid_weights(label, first, weights);
    };
    return {weighting, statistics, InvertedIndex({statistics.terms.pattern(), weigh}, search_error)};
  }

  uint32_t class_count() const { return statistics.class_count(); }
  uint32_t term_count() const { return statistics.terms.columns; }

  void save(ModelWriter& writer) const {
    weighting.save(writer);
    statistics.save(writer);
    centroids.save(writer, "centroids");
  }

  static ClassIndex load(const ModelReader& reader, uint32_t terms, uint32_t classes) {
    const Weighting weighting = Weighting::load(reader, terms);
    reader.require(weighting.idf().size() == terms, "weighting.idf");
    return {weighting, ClassStatistics::load(reader, terms, classes),
            InvertedIndex::load(reader, "centroids", terms, classes)};
  }
};

}  // namespace dyad
