#include "core/index/class_statistics.h"

#include <algorithm>
#include <cmath>

namespace dyad {
namespace {

/// Adds up one class's rows in a dense array, and clears only what it touched.
struct ClassAccumulator {
  std::vector<ClassTerm> sums;
  std::vector<uint32_t> touched = {};
  std::vector<float> weights = {};

  void add(Row row, const Weighting& weighting) {
    const Row weighted = weighting.apply(row, weights);
    for (size_t entry = 0; entry < row.size(); ++entry) {
      ClassTerm& sum = sums[row.ids[entry]];
      if (sum.documents == 0) touched.push_back(row.ids[entry]);
      sum += {row.values[entry], 1, weighted.values[entry]};
    }
  }

  void move_to(SparseBuilder<ClassTerm>& builder) {
    std::sort(touched.begin(), touched.end());
    for (const uint32_t term : touched) builder.add(term, std::exchange(sums[term], {}));
    touched.clear();
  }
};

}  // namespace

ClassStatistics ClassStatistics::collect(const Dataset& data, const Weighting& weighting) {
  const ClassMembers members(data);
  PerThread<ClassAccumulator> accumulators([&] { return ClassAccumulator{std::vector<ClassTerm>(data.term_count())}; });
  auto terms = build_rows<ClassTerm>(data.class_count, data.term_count(), 64, [&](size_t label, auto& builder) {
    ClassAccumulator& accumulator = accumulators.local();
    for (const uint32_t row : members[label]) accumulator.add(data.rows[row], weighting);
    accumulator.move_to(builder);
  });
  std::vector<double> sizes(data.class_count);
  for (size_t label = 0; label < sizes.size(); ++label) sizes[label] = static_cast<double>(members[label].size());
  return total_up(std::move(terms), sizes);
}

ClassStatistics ClassStatistics::total_up(Sparse<ClassTerm> terms, std::span<const double> class_sizes) {
  ClassStatistics statistics;
  std::vector<ClassTotals> of_class(terms.size());
  std::vector<TermTotals> of_term(terms.columns);
  for (size_t label = 0; label < terms.size(); ++label) {
    ClassTotals& totals = of_class[label];
    totals.documents = class_sizes[label];
    const SparseRow<ClassTerm> row = terms[label];
    for (size_t entry = 0; entry < row.size(); ++entry) {
      const ClassTerm& term = row.values[entry];
      totals.add(term, 1);
      TermTotals& overall = of_term[row.ids[entry]];
      overall.count += term.count;
      overall.documents += static_cast<uint32_t>(term.documents);
      ++overall.classes;
      overall.pairs += term.pairs();
    }
    statistics.documents += totals.documents;
    statistics.length += totals.length;
  }
  statistics.terms = std::move(terms);
  statistics.of_class = std::move(of_class);
  statistics.of_term = std::move(of_term);
  return statistics;
}

SparseRows ClassStatistics::centroids() const {
  std::vector<float> weights(terms.ids.size());
  parallel_for(class_count(), 256, [&](size_t label) {
    const double squared = of_class[label].squared_weight;
    const double scale = squared > 0 ? 1 / std::sqrt(squared) : 0;
    for (size_t entry = terms.offsets[label]; entry < terms.offsets[label + 1]; ++entry) {
      weights[entry] = static_cast<float>(terms.values[entry].weight * scale);
    }
  });
  return {terms.offsets, terms.ids, std::move(weights), terms.columns};
}

void ClassStatistics::save(ModelWriter& writer) const {
  terms.save(writer, "statistics.terms");
  writer.put_array("statistics.of_class", of_class);
  writer.put_array("statistics.of_term", of_term);
  writer.put_value("statistics.documents", documents);
  writer.put_value("statistics.length", length);
}

ClassStatistics ClassStatistics::load(const ModelReader& reader, uint32_t term_count, uint32_t class_count) {
  return {Sparse<ClassTerm>::load(reader, "statistics.terms", class_count, term_count),
          reader.array<ClassTotals>("statistics.of_class", class_count),
          reader.array<TermTotals>("statistics.of_term", term_count), reader.value<double>("statistics.documents"),
          reader.value<double>("statistics.length")};
}

}  // namespace dyad
