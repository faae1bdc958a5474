#include <Eigen/Core>

#include "baselines/lp_svm/class_vectors.h"

namespace dyad::lp {
namespace {

/// A term's weights for all classes fit in a few SIMD registers, so every operation takes all classes at once.
template <int width>
class NarrowVectors : public ClassVectors {
 public:
  NarrowVectors(const SparseRows& rows, uint32_t classes)
      : rows_(rows), classes_(classes), terms_(rows.columns, Lanes::Zero()) {}

  void multiply_all(std::span<const uint32_t> rows,
                    const std::function<void(size_t, std::span<float>)>& visit) override {
    for (size_t place = 0; place < rows.size(); ++place) {
      Lanes products = products_of(rows_[rows[place]]);
      visit(place, {products.data(), classes_});
    }
  }

  void multiply(uint32_t row, std::span<const uint32_t> labels, std::span<float> products) override {
    const Lanes all = products_of(rows_[row]);
    for (size_t place = 0; place < labels.size(); ++place) products[place] = all[labels[place]];
  }

  void add(uint32_t index, std::span<const uint32_t> labels, std::span<const float> steps) override {
    Lanes all = Lanes::Zero();
    for (size_t place = 0; place < labels.size(); ++place) all[labels[place]] = steps[place];
    const Row row = rows_[index];
    for (size_t entry = 0; entry < row.size(); ++entry) terms_[row.ids[entry]] += row.values[entry] * all;
  }

  std::vector<double> squared_lengths() const override {
    Eigen::Array<double, width, 1> sums = Eigen::Array<double, width, 1>::Zero();
    for (const Lanes& weights : terms_) sums += weights.template cast<double>().square();
    return {sums.data(), sums.data() + classes_};
  }

  SparseRows take_scaled(std::span<const double> scales) override {
    return scaled_weights(terms_.size(), scales, [&](size_t term, uint32_t label) { return terms_[term][label]; });
  }

 private:
  using Lanes = Eigen::Array<float, width, 1>;

  Lanes products_of(Row row) const {
    Lanes products = Lanes::Zero();
    for (size_t entry = 0; entry < row.size(); ++entry) products += row.values[entry] * terms_[row.ids[entry]];
    return products;
  }

  const SparseRows& rows_;
  uint32_t classes_;
  std::vector<Lanes> terms_;
};

}  // namespace

std::unique_ptr<ClassVectors> make_narrow_vectors(const SparseRows& rows, uint32_t classes) {
  if (classes <= 8) return std::make_unique<NarrowVectors<8>>(rows, classes);
  if (classes <= 16) return std::make_unique<NarrowVectors<16>>(rows, classes);
  if (classes <= 24) return std::make_unique<NarrowVectors<24>>(rows, classes);
  return std::make_unique<NarrowVectors<narrow_classes>>(rows, classes);
}

}  // namespace dyad::lp
