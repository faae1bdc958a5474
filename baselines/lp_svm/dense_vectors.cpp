#include <Eigen/Core>

#include "baselines/lp_svm/class_vectors.h"

namespace dyad::lp {
namespace {

class DenseVectors : public ClassVectors {
 public:
  DenseVectors(const SparseRows& rows, uint32_t classes)
      : rows_(Eigen::MatrixXf::Zero(rows.columns, static_cast<Eigen::Index>(rows.size()))),
        vectors_(Eigen::MatrixXf::Zero(rows.columns, classes)) {
    for (uint32_t index = 0; index < rows.size(); ++index) {
      const Row row = rows[index];
      for (size_t entry = 0; entry < row.size(); ++entry) rows_(row.ids[entry], index) = row.values[entry];
    }
  }

  void multiply_all(std::span<const uint32_t> rows,
                    const std::function<void(size_t, std::span<float>)>& visit) override {
    Eigen::MatrixXf block(rows_.rows(), static_cast<Eigen::Index>(rows.size()));
    for (uint32_t place = 0; place < rows.size(); ++place) block.col(place) = rows_.col(rows[place]);
    Eigen::MatrixXf products = vectors_.transpose() * block;
    for (uint32_t place = 0; place < rows.size(); ++place) {
      visit(place, {products.col(place).data(), static_cast<size_t>(products.rows())});
    }
  }

  void multiply(uint32_t row, std::span<const uint32_t> labels, std::span<float> products) override {
    for (size_t place = 0; place < labels.size(); ++place)
      products[place] = vectors_.col(labels[place]).dot(rows_.col(row));
  }

  void add(uint32_t row, std::span<const uint32_t> labels, std::span<const float> steps) override {
    for (size_t place = 0; place < labels.size(); ++place) vectors_.col(labels[place]) += steps[place] * rows_.col(row);
  }

  std::vector<double> squared_lengths() const override {
    std::vector<double> lengths;
    for (const auto& vector : vectors_.colwise()) lengths.push_back(vector.cast<double>().squaredNorm());
    return lengths;
  }

  SparseRows take_scaled(std::span<const double> scales) override {
    rows_.resize(0, 0);
    return scaled_weights(vectors_.rows(), scales, [&](size_t term, uint32_t label) {
      return vectors_(static_cast<Eigen::Index>(term), label);
    });
  }

 private:
  // A column is a training row, or a class.
  Eigen::MatrixXf rows_;
  Eigen::MatrixXf vectors_;
};

}  // namespace

std::unique_ptr<ClassVectors> make_dense_vectors(const SparseRows& rows, uint32_t classes) {
  return std::make_unique<DenseVectors>(rows, classes);
}

}  // namespace dyad::lp
