#include "core/index/whitening.h"

#include <Eigen/Cholesky>
#include <algorithm>

#include "core/base/parallel.h"
#include "core/data/number_types.h"

namespace dyad {
namespace {

using Eigen::Index;
using VectorView = Eigen::Map<Eigen::VectorXf>;

/// W gets its mean eigenvalue times `least_shrinkage` + `shrinkage_of_few` size / freedom added to each.
constexpr double least_shrinkage = 0.3;
constexpr double shrinkage_of_few = 1;
/// That of unit vectors is seldom below 1e-2; this serves where the rows of each class are all equal.
constexpr double least_total_variance = 1e-6;
/// The classes are summed in so many parts, whatever the threads, each a few rows at a time.
constexpr size_t parts = 4;
constexpr Index rows_a_product = 256;

VectorView unit_copy(std::span<const float> vector, float* storage) {
  std::ranges::copy(vector, storage);
  scale_to_unit_length({storage, vector.size()});
  return {storage, std::ssize(vector)};
}

/// Sums over the rows of some classes.
class Scatter {
 public:
  Eigen::VectorXf sum;
  /// Of the deviations from the classes' means; the lower triangle.
  Eigen::MatrixXf products;
  double rows = 0;
  double freedom = 0;

  explicit Scatter(Index size)
      : sum(Eigen::VectorXf::Zero(size)), products(Eigen::MatrixXf::Zero(size, size)), pending_(size, rows_a_product) {}

  // Row k + 1 less the mean of those before it, times sqrt(k / (k + 1)), gives the same sum in one pass.
  void add_class(const Batch& batch, std::span<const uint32_t> members) {
    Eigen::VectorXf of_class = Eigen::VectorXf::Zero(sum.size());
    float count = 0;
    for (const uint32_t member : members) {
      const std::span<const float> vector = batch.document_of_label(member).vector;
      if (is_zeros(vector)) continue;
      VectorView row = unit_copy(vector, pending_.col(used_).data());
      const Eigen::VectorXf before = of_class;
      of_class += row;
      if (++count == 1) continue;
      row = (row - before / (count - 1)) * std::sqrt((count - 1) / count);
      ++freedom;
      if (++used_ == rows_a_product) flush();
    }
    sum += of_class;
    rows += count;
  }

  void flush() {
    if (used_ > 0) products.selfadjointView<Eigen::Lower>().rankUpdate(pending_.leftCols(used_));
    used_ = 0;
  }

 private:
  Eigen::MatrixXf pending_;
  Index used_ = 0;
};

Scatter scatter_of(const Batch& batch, uint32_t class_count) {
  const ClassMembers members(batch.labels.ids.span(), class_count);
  std::vector<Scatter> sums(parts, Scatter(static_cast<Index>(batch.vectors.columns)));
  parallel_for(parts, 1, [&](size_t part) {
    for (size_t label = part; label < class_count; label += parts) sums[part].add_class(batch, members[label]);
    sums[part].flush();
  });
  for (const Scatter& part : std::span(sums).subspan(1)) {
    sums[0].sum += part.sum;
    sums[0].products += part.products;
    sums[0].rows += part.rows;
    sums[0].freedom += part.freedom;
  }
  return std::move(sums[0]);
}

/// Eigen aligns a vector of its own, which fixes the order of its sums.
Eigen::VectorXf copy_of(std::span<const float> values) {
  return Eigen::Map<const Eigen::VectorXf>(values.data(), std::ssize(values));
}

auto square_of(const Array<float>& values, Index size) {
  return Eigen::Map<const Eigen::MatrixXf>(values.data(), size, size);
}

}  // namespace

Whitening Whitening::fit(const Batch& batch, uint32_t class_count) {
  Scatter all = scatter_of(batch, class_count);
  const auto size = static_cast<double>(batch.vectors.columns);
  const double freedom = std::max(all.freedom, 1.0);
  Eigen::MatrixXf& within = all.products;
  within /= static_cast<float>(freedom);
  const double variance = std::max<double>(within.trace(), least_total_variance) / size;
  within.diagonal().array() += static_cast<float>(variance * (least_shrinkage + shrinkage_of_few * size / freedom));
  const Eigen::MatrixXf root = within.llt().matrixL();
  // The one row of a set would be its own mean.
  const Eigen::VectorXf mean = all.sum / static_cast<float>(all.rows + 1);
  Whitening whitening;
  whitening.mean_ = std::vector(mean.data(), mean.data() + mean.size());
  whitening.root_ = std::vector(root.data(), root.data() + root.size());
  whitening.freedom_ = all.freedom;
  return whitening;
}

bool Whitening::centre(std::span<const float> vector, std::span<float> centred) const {
  VectorView unit = unit_copy(vector, centred.data());
  if (is_zeros(vector)) return false;
  unit -= copy_of(mean_.span());
  return true;
}

void Whitening::whiten(std::span<float> centred) const {
  Eigen::VectorXf solved = copy_of(centred);
  square_of(root_, solved.size()).triangularView<Eigen::Lower>().solveInPlace(solved);
  // Only a damaged model gives anything else.
  if (are_finite({solved.data(), size()})) std::copy_n(solved.data(), size(), centred.begin());
}

void Whitening::probe_for(std::span<const float> centred, std::span<float> probe) const {
  const Eigen::VectorXf product =
      square_of(root_, std::ssize(centred)).transpose().triangularView<Eigen::Upper>() * copy_of(centred);
  std::copy_n(product.data(), size(), probe.begin());
}

double Whitening::share_of_row(double class_rows) const {
  return class_rows < 2 || freedom_ < 1 ? 0 : class_rows / (class_rows - 1) / freedom_;
}

void Whitening::save(ModelWriter& writer, const std::string& name) const {
  writer.put_array(name + ".mean", mean_);
  writer.put_array(name + ".root", root_);
  writer.put_value(name + ".freedom", freedom_);
}

Whitening Whitening::load(const ModelReader& reader, const std::string& name, size_t size) {
  const auto is_mean = [](float value) { return std::abs(value) <= 1; };
  Whitening whitening;
  whitening.mean_ = reader.array<float>(name + ".mean", size);
  whitening.root_ = reader.array<float>(name + ".root", size * size);
  whitening.freedom_ = reader.value<double>(name + ".freedom");
  reader.require(size > 0 && std::ranges::all_of(whitening.mean_, is_mean) && are_finite(whitening.root_.span()), name);
  return whitening;
}

}  // namespace dyad
