#include "core/reduction/dyad/evidence/vectors/plain_nearness.h"

#include <Eigen/Cholesky>
#include <algorithm>
#include <cmath>

#include "core/reduction/dyad/tuning.h"

namespace dyad {
namespace {

using Vector = Eigen::VectorXd;
using Matrix = Eigen::MatrixXd;

Vector doubles_of(const std::vector<float>& values) {
  return Eigen::Map<const Eigen::VectorXf>(values.data(), std::ssize(values)).cast<double>();
}

/// Where the document is, and how whitened vectors compare once the left-out row is taken from the covariance.
class Space {
 public:
  Vector centred;
  Vector whitened;
  /// Its product with a whitened vector is that of `centred` with the centred one.
  Vector probe;

  Space(const Query& query, const VectorStore& store) : store_(store) {
    std::vector<float> values(store.whitening.size());
    if (!query.document.vector.empty()) store.whitening.centre(query.document.vector, values);
    scale_to_unit_length(values);
    centred = doubles_of(values);
    std::vector<float> probe_values(values.size());
    store.whitening.probe_for(values, probe_values);
    probe = doubles_of(probe_values);
    store.whitening.whiten(values);
    whitened = doubles_of(values);
    Matrix covariance = Matrix::Identity(centred.size(), centred.size());
    if (!query.left_out.rows.empty()) {
      const Removal& own = query.left_out.rows[0];
      const Vector deviation = of(store.whitened_rows, store.place_of_row[own.row]) - of(store.centroids, own.label);
      covariance -= store.whitening.share_of_row(store.size_of(own.label)) * deviation * deviation.transpose();
    }
    root_.compute(covariance);
  }

  Vector of(const ByteVectors& vectors, size_t number) const {
    std::vector<float> values(store_.whitening.size());
    vectors.add_to(number, 1, values);
    return doubles_of(values);
  }

  Vector whitened_again(const Vector& vector) const { return root_.matrixL().solve(vector); }
  Vector direction_of(const Vector& vector) const { return whitened_again(vector).normalized(); }

  Vector centroid_of(const Candidate& candidate) const {
    Vector whole = of(store_.centroids, candidate.label);
    if (candidate.without == no_id) return whole;
    const double rows = store_.size_of(candidate.label);
    return (rows * whole - of(store_.whitened_rows, store_.place_of_row[candidate.without])) / (rows - 1);
  }

 private:
  const VectorStore& store_;
  Eigen::LLT<Matrix> root_;
};

struct NearOne {
  /// Among the candidates; with sets, among the store's rows.
  size_t place;
  Vector direction;
  double cosine;
};

void keep_nearest(std::vector<NearOne>& rows, size_t most) {
  std::ranges::stable_sort(rows, std::greater(), &NearOne::cosine);
  rows.resize(std::min(rows.size(), most));
}

std::vector<NearOne> nearest_rows(const Shortlist& list, size_t place, const Space& space, const VectorStore& store) {
  const Candidate& candidate = list.candidates[place];
  std::vector<NearOne> rows;
  for (uint32_t row = store.first_row[candidate.label]; row < store.first_row[candidate.label + 1]; ++row) {
    const Vector direction = space.of(store.rows, row).normalized();
    if (!direction.isZero() && (candidate.without == no_id || row != store.place_of_row[candidate.without]))
      rows.push_back({place, direction, direction.dot(space.centred)});
  }
  keep_nearest(rows, tuning.vectors.rows_of_class);
  return rows;
}

Nearness nearness_of(const Vector& centroid, const std::vector<NearOne>& rows, const Space& space) {
  // A class with no row nearby is as one with a single row at right angles.
  Eigen::ArrayXd cosines = Eigen::ArrayXd::Zero(std::max<Eigen::Index>(std::ssize(rows), 1));
  std::ranges::transform(rows, cosines.data(), &NearOne::cosine);
  const double sharpness = tuning.vectors.softmax_sharpness;
  return {.centroid = static_cast<float>(space.direction_of(centroid).dot(space.direction_of(space.whitened))),
          .mean_row = static_cast<float>(std::clamp(centroid.dot(space.probe), -1.0, 1.0)),
          .nearest_row = static_cast<float>(cosines[0]),
          .nearest_three = static_cast<float>(cosines.head(std::min<Eigen::Index>(3, cosines.size())).mean()),
          .soft_nearest = static_cast<float>(std::log((sharpness * cosines).exp().sum()) / sharpness),
          .centroid_length = static_cast<float>(space.whitened_again(centroid).norm() / std::sqrt(centroid.size()))};
}

Vector ridge_weights(const std::vector<NearOne>& rows) {
  const auto kernel = [](double cosine) { return std::exp(tuning.vectors.kernel_sharpness * (cosine - 1)); };
  Matrix among = tuning.vectors.ridge * Matrix::Identity(std::ssize(rows), std::ssize(rows));
  Vector with_document(rows.size());
  for (Eigen::Index row = 0; row < among.rows(); ++row) {
    with_document[row] = kernel(rows[row].cosine);
    for (Eigen::Index other = 0; other < among.cols(); ++other)
      among(row, other) += kernel(rows[row].direction.dot(rows[other].direction));
  }
  return among.llt().solve(with_document);
}

/// Gives every candidate all but its estimate and its fit.
std::vector<Nearness> nearness_in_classes(const Shortlist& list, const Space& space, const VectorStore& store) {
  std::vector<Nearness> all(list.candidates.size());
  std::vector<NearOne> near;
  for (size_t place = 0; place < all.size(); ++place) {
    const std::vector<NearOne> own = nearest_rows(list, place, space, store);
    if (own.empty()) continue;
    all[place] = nearness_of(space.centroid_of(list.candidates[place]), own, space);
    near.insert(near.end(), own.begin(), own.end());
  }
  keep_nearest(near, tuning.vectors.ridge_rows);
  const Vector weights = ridge_weights(near);
  for (Eigen::Index row = 0; row < weights.size(); ++row)
    all[near[row].place].ridge += static_cast<float>(weights[row]);
  return all;
}

std::vector<Nearness> nearness_in_sets(const Shortlist& list, const Space& space, const VectorStore& store) {
  const std::vector<Removal>& left_out = list.query->left_out.rows;
  std::vector<NearOne> near;
  for (uint32_t row = 0; row < store.rows.count(); ++row) {
    const Vector direction = space.of(store.rows, row).normalized();
    if (!direction.isZero() && (left_out.empty() || row != left_out[0].row))
      near.push_back({row, direction, direction.dot(space.centred)});
  }
  keep_nearest(near, tuning.vectors.ridge_rows);
  const Vector weights = ridge_weights(near);
  std::vector<Nearness> all;
  for (const Candidate& candidate : list.candidates) {
    std::vector<NearOne> own;
    double ridge = 0;
    for (Eigen::Index row = 0; row < weights.size(); ++row) {
      if (!has_label(store.sets[near[row].place], candidate.label) || near[row].place == candidate.without) continue;
      own.push_back(near[row]);
      ridge += weights[row];
    }
    keep_nearest(own, tuning.vectors.rows_of_class);
    all.push_back(nearness_of(space.centroid_of(candidate), own, space));
    all.back().ridge = static_cast<float>(ridge);
  }
  return all;
}

}  // namespace

std::vector<Nearness> plain_nearness(const Shortlist& list, const VectorStore& store) {
  const Space space(*list.query, store);
  if (space.centred.isZero()) return std::vector<Nearness>(list.candidates.size());
  std::vector<Nearness> all = (store.has_sets() ? nearness_in_sets : nearness_in_classes)(list, space, store);
  std::vector<Vector> directions(all.size(), Vector::Zero(space.centred.size()));
  Vector estimate = Vector::Zero(space.centred.size());
  for (size_t place = 0; place < all.size(); ++place) {
    if (all[place].centroid_length > 0)
      directions[place] = space.direction_of(space.centroid_of(list.candidates[place]));
    estimate += double{all[place].ridge} * directions[place];
  }
  for (size_t place = 0; place < all.size(); ++place) {
    all[place].estimate = static_cast<float>(directions[place].dot(estimate.normalized()));
    all[place].fit = fit_of(all[place]);
  }
  return all;
}

std::vector<float> plain_label_cosines(const Shortlist& list, const VectorStore& store) {
  std::vector<float> cosines(list.candidates.size());
  const Space space(*list.query, store);
  for (size_t place = 0; place < cosines.size() && store.labels.count() > 0; ++place) {
    const Vector label = space.direction_of(space.of(store.labels, list.candidates[place].label));
    cosines[place] = static_cast<float>(label.dot(space.direction_of(space.whitened)));
  }
  return cosines;
}

}  // namespace dyad
