#include "core/index/class_statistics.h"

#include <algorithm>
#include <cmath>

namespace dyad {
namespace {

/// Adds up one class's rows after another. One for each thread.
class ClassAccumulator {
 public:
  explicit ClassAccumulator(const SparseRows& rows)
      : rows_(rows), marks_(rows.columns / 64 + 1), places_(rows.columns) {}

  /// The distinct terms of these rows, in no order.
  std::span<uint32_t> terms_of(std::span<const uint32_t> members) {
    size_t count = 0;
    rows_.for_each(members, [&](Row row) {
      if (terms_.size() < count + row.size()) terms_.resize(2 * (count + row.size()));
      for (const uint32_t term : row.ids) {
        terms_[count] = term;
        count += ~marks_[term / 64] >> (term % 64) & 1;
        marks_[term / 64] |= uint64_t{1} << (term % 64);
      }
    });
    for (size_t place = 0; place < count; ++place) marks_[terms_[place] / 64] = 0;
    return std::span(terms_).first(count);
  }

  void add_up(std::span<const uint32_t> members, const Weighting& weighting, uint32_t* ids, ClassTerm* sums) {
    const std::span<uint32_t> terms = terms_of(members);
    sort_ids(terms, rows_.columns, spare_);
    for (uint32_t place = 0; place < terms.size(); ++place) places_[ids[place] = terms[place]] = place;
    rows_.for_each(members, [&](Row row) {
      const Row weighted = weighting.apply(row, weights_);
      for (size_t entry = 0; entry < row.size(); ++entry)
        sums[places_[row.ids[entry]]] += {row.values[entry], 1, weighted.values[entry]};
    });
  }

 private:
  const SparseRows& rows_;
  std::vector<uint64_t> marks_;
  ArrayBuilder<uint32_t> places_;
  std::vector<uint32_t> terms_;
  std::vector<uint32_t> spare_;
  std::vector<float> weights_;
};

}  // namespace

// Counting first lets the table, the largest thing in memory, be filled in place.
ClassStatistics ClassStatistics::collect(const Dataset& data, const Weighting& weighting) {
  const ClassMembers members(data);
  PerThread<ClassAccumulator> accumulators([&] { return ClassAccumulator(data.rows); });
  std::vector<uint64_t> offsets(size_t{data.class_count} + 1);
  std::vector<double> sizes(data.class_count);
  parallel_for(data.class_count, 16, [&](size_t label) {
    offsets[label + 1] = accumulators.local().terms_of(members[label]).size();
    sizes[label] = static_cast<double>(members[label].size());
  });
  std::partial_sum(offsets.begin(), offsets.end(), offsets.begin());
  ArrayBuilder<uint32_t> ids(offsets.back());
  ArrayBuilder<ClassTerm> sums(offsets.back());
  parallel_for(data.class_count, 16, [&](size_t label) {
    accumulators.local().add_up(members[label], weighting, ids.span().data() + offsets[label],
                                sums.span().data() + offsets[label]);
  });
  return total_up({std::move(offsets), std::move(ids).build(), std::move(sums).build(), data.term_count()}, sizes);
}

ClassStatistics ClassStatistics::total_up(Sparse<ClassTerm> terms, std::span<const double> class_sizes) {
  std::vector<ClassTotals> of_class(terms.size());
  parallel_for(terms.size(), 256, [&](size_t label) {
    ClassTotals totals{class_sizes[label]};
    for (const ClassTerm& term : terms[label].values) totals.add(term, 1);
    of_class[label] = totals;
  });
  ArrayBuilder<TermTotals> of_term(terms.columns);
  split_by_columns(terms.pattern(), [&](size_t /*label*/, size_t begin, size_t end) {
    for (size_t entry = begin; entry < end; ++entry) {
      const ClassTerm& term = terms.values[entry];
      TermTotals& overall = of_term[terms.ids[entry]];
      overall.count += term.count;
      overall.documents += static_cast<uint32_t>(term.documents);
      ++overall.classes;
      overall.pairs += term.pairs();
    }
  });
  ClassStatistics statistics{std::move(terms), std::move(of_class), CodedArray<TermTotals>(of_term.span())};
  for (const ClassTotals& totals : statistics.of_class) {
    statistics.documents += totals.documents;
    statistics.length += totals.length;
  }
  return statistics;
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
