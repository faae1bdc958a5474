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
constexpr double shrinkage_of_few = 0.5;
/// That of unit vectors is seldom below 1e-2; this serves where the rows of each class are all equal.
constexpr double least_total_variance = 1e-6;
/// The classes are summed in so many parts, whatever the threads, each a few rows at a time.
constexpr size_t parts = 4;
constexpr Index rows_a_product = 256;

bool is_zero(std::span<const float> vector) {
  return std::ranges::all_of(vector, [](float value) { return value == 0; });
}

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
      if (is_zero(vector)) continue;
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

void Whitening::apply(std::span<const float> vector, std::span<float> whitened) const {
  std::ranges::fill(whitened, 0);
  if (is_zero(vector)) return;
  // In a vector of Eigen's own, whose alignment fixes the order of the sums.
  Eigen::VectorXf centred(size());
  unit_copy(vector, centred.data()) -= Eigen::Map<const Eigen::VectorXf>(mean_.data(), centred.size());
  square_of(root_, centred.size()).triangularView<Eigen::Lower>().solveInPlace(centred);
  // Only a damaged model gives anything else.
  if (are_finite({centred.data(), size()})) std::copy_n(centred.data(), size(), whitened.begin());
}

float Whitening::probe_for(std::span<const float> vector, std::span<float> probe) const {
  Eigen::VectorXf unit(size());
  unit_copy(vector, unit.data());
  const Eigen::VectorXf product = square_of(root_, unit.size()).transpose().triangularView<Eigen::Upper>() * unit;
  std::copy_n(product.data(), size(), probe.begin());
  return unit.dot(Eigen::Map<const Eigen::VectorXf>(mean_.data(), unit.size()));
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
  Whitening whitening;
  whitening.mean_ = reader.array<float>(name + ".mean", size);
  whitening.root_ = reader.array<float>(name + ".root", size * size);
  whitening.freedom_ = reader.value<double>(name + ".freedom");
  reader.require(size > 0 && are_finite(whitening.mean_.span()) && are_finite(whitening.root_.span()), name);
  return whitening;
}

}  // namespace dyad
