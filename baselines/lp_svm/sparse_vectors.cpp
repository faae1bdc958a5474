#include <algorithm>

#include "baselines/lp_svm/class_vectors.h"
#include "baselines/lp_svm/term_weights.h"

namespace dyad::lp {
namespace {

class SparseVectors : public ClassVectors {
 public:
  SparseVectors(const SparseRows& rows, uint32_t classes) : rows_(rows), classes_(classes), terms_(rows.columns) {}

  void multiply_all(std::span<const uint32_t> rows,
                    const std::function<void(size_t, std::span<float>)>& visit) override {
    Scratch& scratch = scratch_.local();
    scratch.products.resize(kernels::padded(classes_) + 1);
    for (size_t place = 0; place < rows.size(); ++place) {
      const Row row = rows_[rows[place]];
      scratch.dense_rows.clear();
      for (size_t entry = 0; entry < row.size(); ++entry) {
        if (const float* dense = terms_[row.ids[entry]].dense())
          scratch.dense_rows.push_back({dense, row.values[entry]});
      }
      kernels::sum_rows(scratch.dense_rows, {scratch.products.data(), kernels::padded(classes_)});
      for (size_t entry = 0; entry < row.size(); ++entry) {
        terms_[row.ids[entry]].add_scaled_to(scratch.products.data(), row.values[entry]);
      }
      visit(place, {scratch.products.data(), classes_});
    }
  }

  void multiply(uint32_t index, std::span<const uint32_t> labels, std::span<float> products) override {
    std::fill(products.begin(), products.end(), 0.0F);
    const Row row = rows_[index];
    for (size_t entry = 0; entry < row.size(); ++entry) {
      const TermWeights& weights = terms_[row.ids[entry]];
      const float value = row.values[entry];
      if (const float* dense = weights.dense()) {
        for (size_t place = 0; place < labels.size(); ++place) products[place] += value * dense[labels[place]];
      } else {
        for (size_t place = 0; place < labels.size(); ++place) products[place] += value * weights.get(labels[place]);
      }
    }
  }

  void add(uint32_t index, std::span<const uint32_t> labels, std::span<const float> steps) override {
    const Row row = rows_[index];
    for (size_t entry = 0; entry < row.size(); ++entry) {
      TermWeights& weights = terms_[row.ids[entry]];
      const float value = row.values[entry];
      size_t place = 0;
      for (; place < labels.size() && weights.reserve_one(classes_); ++place) {
        weights.add(labels[place], value * steps[place]);
      }
      for (float* dense = weights.dense(); place < labels.size(); ++place) dense[labels[place]] += value * steps[place];
    }
  }

  std::vector<double> squared_lengths() const override {
    std::vector<double> lengths(classes_);
    for (const TermWeights& weights : terms_) {
      weights.for_each(classes_, [&](uint32_t label, double weight) { lengths[label] += weight * weight; });
    }
    return lengths;
  }

  SparseRows take_scaled(std::span<const double> scales) override {
    SparseBuilder<float> builder;
    size_t count = 0;
    for (const TermWeights& weights : terms_)
      weights.for_each(classes_, [&](uint32_t /*label*/, float /*weight*/) { ++count; });
    builder.ids.reserve(count);
    builder.values.reserve(count);
    std::vector<std::pair<uint32_t, float>> sorted;
    for (TermWeights& weights : terms_) {
      sorted.clear();
      weights.for_each(classes_, [&](uint32_t label, float weight) { sorted.emplace_back(label, weight); });
      if (weights.dense() == nullptr) std::sort(sorted.begin(), sorted.end());
      for (const auto& [label, weight] : sorted) builder.add(label, static_cast<float>(weight * scales[label]));
      builder.end_row();
      weights = {};
    }
    return std::move(builder).build(classes_);
  }

 private:
  struct Scratch {
    std::vector<float> products;
    std::vector<kernels::ScaledRow> dense_rows;
  };

  const SparseRows& rows_;
  uint32_t classes_;
  std::vector<TermWeights> terms_;
  PerThread<Scratch> scratch_;
};

}  // namespace

std::unique_ptr<ClassVectors> make_sparse_vectors(const SparseRows& rows, uint32_t classes) {
  return std::make_unique<SparseVectors>(rows, classes);
}

}  // namespace dyad::lp
