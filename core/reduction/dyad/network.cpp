#include "core/reduction/dyad/network.h"

#include <algorithm>
#include <cmath>

#include "core/reduction/dyad/network_kernels.h"

namespace dyad {
namespace {

/// A score counts as at most this far behind, which keeps denormal numbers, which are slow, out of the gradients.
constexpr float widest_gap = 50;

}  // namespace

void Network::score(std::span<const float> features, AlignedVector<float>& hidden, std::span<float> scores) const {
  hidden.assign(scores.size() * units, 0);
  kernels::add_product({features.data(), scores.size(), inputs, inputs, 1}, weights.data(), units, hidden.data());
  kernels::activate_and_score(hidden.data(), output_weights(), scores);
}

void Network::add_gradient(std::span<const float> features, AlignedVector<float>& hidden, std::span<const float> errors,
                           std::span<float> gradient) const {
  kernels::back_propagate(hidden.data(), output_weights(), errors, gradient.last(units).data());
  const kernels::Strided rows{features.data(), errors.size(), inputs, inputs, 1};
  kernels::add_product(rows.transposed(), hidden.data(), units, gradient.data());
}

void Network::save(ModelWriter& writer) const { writer.put_array("network", weights); }

Network Network::load(const ModelReader& reader, size_t inputs) {
  const Array<float> weights = reader.array<float>("network");
  reader.require(weights.size() % (32 * (inputs + 1)) == 0, "network");
  const size_t units = weights.size() / (inputs + 1);
  return {inputs, units, {weights.begin(), weights.end()}};
}

float softmax_with_outside(std::span<float> scores, float outside) {
  float highest = outside;
  for (const float score : scores) highest = std::max(highest, score);
  const auto weigh = [&](float score) { return std::exp(std::max(score - highest, -widest_gap)); };
  float total = weigh(outside);
  for (float& score : scores) total += score = weigh(score);
  for (float& score : scores) score /= total;
  return weigh(outside) / total;
}

void logistic_with_outside(std::span<float> scores, float outside) {
  for (float& score : scores) score = 1 / (1 + std::exp(std::min(outside - score, widest_gap)));
}

}  // namespace dyad
