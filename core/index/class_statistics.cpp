#include "core/index/class_statistics.h"

#include <algorithm>
#include <cmath>

#include "core/index/class_blocks.h"

namespace dyad {

ClassStatistics ClassStatistics::collect(const Dataset& data, const Weighting& weighting) {
  return ClassBlocks(data, weighting).statistics();
}

void ClassStatistics::centroid_weights(uint32_t label, size_t first, std::span<float> weights) const {
  const double squared = of_class[label].squared_weight;
  const double scale = squared > 0 ? 1 / std::sqrt(squared) : 0;
  for (size_t entry = 0; entry < weights.size(); ++entry)
    weights[entry] = static_cast<float>(terms.values[first + entry].weight * scale);
}

SparseRows ClassStatistics::centroids() const {
  ArrayBuilder<float> weights(terms.ids.size());
  parallel_for(class_count(), 256, [&](size_t label) {
    centroid_weights(label, terms.offsets[label], weights.span().subspan(terms.offsets[label], terms[label].size()));
  });
  return {terms.offsets, terms.ids, std::move(weights).build(), terms.columns};
}

}  // namespace dyad
