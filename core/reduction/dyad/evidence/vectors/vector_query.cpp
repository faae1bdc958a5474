#include "core/reduction/dyad/evidence/vectors/vector_query.h"

#include <algorithm>
#include <cmath>

#include "core/index/dense_kernels.h"
#include "core/reduction/dyad/tuning.h"

namespace dyad {
namespace {

float cosine_of(float product, float lengths) {
  const float cosine = product / lengths;
  return std::isfinite(cosine) ? std::clamp(cosine, -1.0F, 1.0F) : 0;
}

}  // namespace

bool VectorQuery::set(const VectorStore& store, const Document& document, const LeftOut& left_out) {
  store_ = &store;
  left_out_ = &left_out;
  const size_t size = store.whitening.size();
  for (std::vector<float>* vector : {&centred_, &whitened_, &probe_, &deviation_})
    vector->assign(ByteVectors::padded(size), 0);
  if (document.vector.size() != size || !store.whitening.centre(document.vector, std::span(centred_).first(size)))
    return false;
  scale_to_unit_length(centred_);
  whitened_ = centred_;
  store.whitening.whiten(std::span(whitened_).first(size));
  store.whitening.probe_for(std::span(centred_).first(size), probe_);
  has_deviation_ = !left_out.rows.empty();
  if (has_deviation_) leave_out(left_out.rows[0]);
  query_with_deviation_ = kernels::dot(whitened_, deviation_.data());
  query_length_ = std::sqrt(kernels::dot(whitened_, whitened_.data()) + query_with_deviation_ * query_with_deviation_);
  among_rows_.set_query(centred_);
  among_classes_.set_query(whitened_);
  return true;
}

// With few rows, the whitening has learned to ignore just the way in which this one differs from its class. The row's
// part of the covariance is c u uᵀ, and the inverse of I - c u uᵀ is I + c u uᵀ / (1 - c u · u).
void VectorQuery::leave_out(const Removal& removal) {
  // Shrinkage keeps what is left well above this, but for rounding.
  constexpr double least_left = 1e-3;
  store_->whitened_rows.add_to(store_->place_of_row[removal.row], 1, deviation_);
  store_->centroids.add_to(removal.label, -1, deviation_);
  const double share = store_->whitening.share_of_row(store_->size_of(removal.label));
  const double left = std::max(1 - share * kernels::dot(deviation_, deviation_.data()), least_left);
  for (float& value : deviation_) value *= static_cast<float>(std::sqrt(share / left));
}

VectorQuery::Centroid VectorQuery::compare(float with_query, float with_deviation, float squared_length) const {
  const float length = std::sqrt(squared_length + with_deviation * with_deviation);
  return {cosine_of(with_query + query_with_deviation_ * with_deviation, query_length_ * length), length};
}

VectorQuery::Centroid VectorQuery::compare(const ByteVectors& vectors, uint32_t number) const {
  return compare(vectors.dot(number, whitened_.data()), has_deviation_ ? vectors.dot(number, deviation_.data()) : 0,
                 vectors.length(number) * vectors.length(number));
}

void VectorQuery::add_centroid(uint32_t label, uint32_t without, std::span<float> sum) const {
  if (without == no_id) return store_->centroids.add_to(label, 1, sum);
  const auto rows = static_cast<float>(store_->size_of(label));
  if (rows < 2) return;
  store_->centroids.add_to(label, rows / (rows - 1), sum);
  store_->whitened_rows.add_to(store_->place_of_row[without], -1 / (rows - 1), sum);
}

void VectorQuery::write_direction(uint32_t label, uint32_t without, std::span<float> direction) const {
  std::ranges::fill(direction, 0);
  const std::span<float> centroid = direction.first(whitened_.size());
  add_centroid(label, without, centroid);
  if (has_deviation_) direction.back() = kernels::dot(centroid, deviation_.data());
  const float per_length = 1 / std::sqrt(kernels::dot(direction, direction.data()));
  for (float& value : direction) value *= std::isfinite(per_length) ? per_length : 0;
}

VectorQuery::Centroid VectorQuery::centroid(uint32_t label, uint32_t without) {
  if (without == no_id) {
    Centroid whole = compare(store_->centroids, label);
    whole.mean_product = cosine_of(store_->centroids.dot(label, probe_.data()), 1);
    return whole;
  }
  remainder_.assign(whitened_.size(), 0);
  add_centroid(label, without, remainder_);
  const auto with = [&](const std::vector<float>& other) { return kernels::dot(remainder_, other.data()); };
  Centroid rest = compare(with(whitened_), with(deviation_), with(remainder_));
  rest.mean_product = cosine_of(with(probe_), 1);
  return rest;
}

float VectorQuery::cosine_with_label(uint32_t label) const {
  return store_->labels.count() == 0 ? 0 : compare(store_->labels, label).cosine;
}

float VectorQuery::cosine_with_row(uint32_t row) const {
  return cosine_of(store_->rows.dot(row, centred_.data()), store_->rows.length(row));
}

std::span<const Scored> VectorQuery::nearest_classes(size_t most) {
  classes_.clear();
  for (const uint32_t label :
       among_classes_.find(store_->centroids, 0, store_->centroids.count(), std::max(most, tuning.vectors.compared))) {
    if (left_out_->from(label) == nullptr) classes_.push_back({label, compare(store_->centroids, label).cosine});
  }
  for (const Removal& removal : left_out_->rows) {
    if (store_->size_of(removal.label) > 1)
      classes_.push_back({removal.label, centroid(removal.label, removal.row).cosine});
  }
  sort_by_score(classes_);
  return std::span(classes_).first(std::min(most, classes_.size()));
}

void VectorQuery::add_nearest_rows(uint32_t begin, uint32_t end, size_t most, std::span<const uint32_t> skipped,
                                   std::vector<Scored>& found) {
  const bool is_all = end - begin == store_->rows.count();
  const size_t compared = std::max(most, is_all ? tuning.vectors.compared : tuning.vectors.compared_in_class);
  const size_t first = found.size();
  for (const uint32_t row : among_rows_.find(store_->rows, begin, end, compared + skipped.size())) {
    if (std::ranges::count(skipped, row) == 0 && store_->rows.length(row) > 0)
      found.push_back({row, cosine_with_row(row)});
  }
  sort_by_score(std::span(found).subspan(first));
  found.resize(std::min(found.size(), first + most));
}

}  // namespace dyad
