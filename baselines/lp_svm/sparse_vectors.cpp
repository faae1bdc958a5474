#include <algorithm>

#include "baselines/lp_svm/class_vectors.h"
#include "baselines/lp_svm/row_alphas.h"
#include "baselines/lp_svm/term_weights.h"
#include "core/base/memory.h"
#include "core/base/prefetch.h"
#include "core/data/ranked_bits.h"

namespace dyad::lp {
namespace {

/// Only the common terms' weights are kept. Those of a rare term are nearly as many as the α of its rows, which are
/// there anyway.
class SparseVectors : public ClassVectors {
 public:
  SparseVectors(const SparseRows& rows, uint32_t classes, size_t most_rows_of_rare_term)
      : rows_(rows),
        classes_(classes),
        alphas_(rows, classes),
        common_(RankedBits::of(rows.columns,
                               [&](size_t term) { return alphas_.rows_with(term) > most_rows_of_rare_term; })),
        terms_(common_.count()) {}

  void multiply_all(std::span<const uint32_t> rows,
                    const std::function<void(size_t, std::span<float>)>& visit) override {
    Scratch& scratch = scratch_.local();
    for (size_t place = 0; place < rows.size(); ++place) {
      sort_terms(rows[place], scratch);
      float* products = scratch.products.data();
      kernels::sum_rows(scratch.dense, {products, kernels::padded(classes_)});
      for (const auto& [weights, value] : scratch.hashed) weights->add_scaled_to(products, value);
      alphas_.add_products({scratch.rare.ids, scratch.rare.values}, products, scratch.of_alphas);
      visit(place, {products, classes_});
    }
  }

  void multiply(uint32_t row, std::span<const uint32_t> labels, std::span<float> products) override {
    Scratch& scratch = scratch_.local();
    sort_terms(row, scratch);
    for (const auto& [weights, value] : scratch.hashed) weights->prefetch(labels);
    for (const kernels::ScaledRow dense : scratch.dense) {
      for (const uint32_t label : labels) prefetch_line(dense.values + label);
    }
    // The other classes' products are not read.
    for (const uint32_t label : labels) scratch.products[label] = 0;
    alphas_.add_products({scratch.rare.ids, scratch.rare.values}, scratch.products.data(), scratch.of_alphas);
    std::ranges::transform(labels, products.begin(), [&](uint32_t label) { return scratch.products[label]; });
    for (const auto [dense, value] : scratch.dense) {
      for (size_t place = 0; place < labels.size(); ++place) products[place] += value * dense[labels[place]];
    }
    for (const auto& [weights, value] : scratch.hashed) {
      for (size_t place = 0; place < labels.size(); ++place) products[place] += value * weights->get(labels[place]);
    }
  }

  void add(uint32_t index, std::span<const uint32_t> labels, std::span<const float> steps) override {
    alphas_.add(index, labels, steps);
    const Row row = rows_[index];
    for (size_t entry = 0; entry < row.size(); ++entry) {
      const uint32_t number = common_.find(row.ids[entry]);
      if (number == no_id) continue;
      TermWeights& weights = terms_[number];
      const float value = row.values[entry];
      size_t place = 0;
      for (; place < labels.size() && weights.reserve_one(classes_); ++place) {
        weights.add(labels[place], value * steps[place]);
      }
      for (float* dense = weights.dense(); place < labels.size(); ++place) dense[labels[place]] += value * steps[place];
    }
  }

  std::vector<double> squared_lengths() const override { return alphas_.squared_lengths(); }

  SparseRows take_scaled(std::span<const double> scales) override {
    terms_.clear();
    return_freed_memory();
    return alphas_.scaled_weights(scales);
  }

 private:
  struct Scratch {
    std::vector<float> products;
    /// A row's terms, by where their weights are.
    std::vector<kernels::ScaledRow> dense;
    std::vector<std::pair<const TermWeights*, float>> hashed;
    SparseBuilder<float> rare;
    RowAlphas::Scratch of_alphas;
  };

  void sort_terms(uint32_t index, Scratch& scratch) const {
    scratch.products.resize(kernels::padded(classes_) + TermWeights::spare_labels);
    scratch.dense.clear();
    scratch.hashed.clear();
    scratch.rare.ids.clear();
    scratch.rare.values.clear();
    const Row row = rows_[index];
    for (size_t entry = 0; entry < row.size(); ++entry) {
      const uint32_t number = common_.find(row.ids[entry]);
      if (number == no_id) {
        scratch.rare.add(row.ids[entry], row.values[entry]);
      } else if (const float* dense = terms_[number].dense()) {
        scratch.dense.push_back({dense, row.values[entry]});
      } else {
        scratch.hashed.emplace_back(&terms_[number], row.values[entry]);
      }
    }
  }

  const SparseRows& rows_;
  uint32_t classes_;
  RowAlphas alphas_;
  RankedBits common_;
  std::vector<TermWeights> terms_;
  PerThread<Scratch> scratch_;
};

}  // namespace

std::unique_ptr<ClassVectors> make_sparse_vectors(const SparseRows& rows, uint32_t classes) {
  // Reading the α of so many rows costs about as much as looking up the weights of a working set.
  constexpr size_t most_rows_of_rare_term = 16;
  // With few classes, a term's weights soon fill their row, and cost little.
  constexpr size_t classes_for_each_row = 100;
  return std::make_unique<SparseVectors>(rows, classes,
                                         std::min(most_rows_of_rare_term, classes / classes_for_each_row));
}

}  // namespace dyad::lp
