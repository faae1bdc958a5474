#include "core/reduction/dyad/network_training.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/base/parallel.h"
#include "core/base/random.h"
#include "core/data/dataset.h"
#include "core/reduction/dyad/network_kernels.h"

namespace dyad {
namespace {

/// A batch is summed in this many parts, whatever the threads, so that the result does not depend on them.
constexpr size_t shards = 4;
constexpr size_t largest_shard = 16;
constexpr size_t fewest_steps = 600;
constexpr double first_rate = 0.01;
constexpr float weight_decay = 0.01F;

/// x becomes (x - mean) * scale. The last input, the constant, stays as it is.
struct Standardisation {
  std::vector<float> means;
  std::vector<float> scales;
  float constant = 1;

  Standardisation(std::span<const TrainingList> lists, size_t inputs) : means(inputs), scales(inputs, 1) {
    std::vector<double> sums(inputs);
    std::vector<double> squares(inputs);
    double count = 1e-9;
    std::vector<float> features;
    for (const TrainingList& list : lists.first(std::min<size_t>(lists.size(), 4096))) {
      apply(list, features);
      for (size_t start = 0; start < features.size(); start += inputs, ++count) {
        for (size_t input = 0; input < inputs; ++input) {
          const double value = features[start + input];
          sums[input] += value;
          squares[input] += value * value;
        }
      }
    }
    for (size_t input = 0; input + 1 < inputs; ++input) {
      const double mean = sums[input] / count;
      const double deviation = std::sqrt(std::max(0.0, squares[input] / count - mean * mean));
      means[input] = static_cast<float>(mean);
      // A feature that hardly varies in training must not be blown up, for it may vary later.
      scales[input] = deviation > 1e-4 ? static_cast<float>(1 / std::max(deviation, 0.1 * std::abs(mean))) : 0;
    }
    constant = static_cast<float>(sums.back() / count);
  }

  void apply(const TrainingList& list, std::vector<float>& features) const {
    features.resize(list.features.size());
    kernels::from_halves(list.features, means, scales.data(), features.data());
  }

  void fold_into(Network& network) const {
    float* bias = &network.weights[(network.inputs - 1) * network.units];
    for (size_t at = 0; at < (network.inputs - 1) * network.units; ++at) {
      network.weights[at] *= scales[at / network.units];
      bias[at % network.units] -= network.weights[at] * means[at / network.units] / constant;
    }
  }
};

struct Shard {
  std::vector<float> gradient;
  std::vector<float> features = {};
  std::vector<float> hidden = {};
  std::vector<float> errors = {};

  void add(const Network& network, const Standardisation& standardisation, const TrainingList& list) {
    standardisation.apply(list, features);
    errors.resize(list.features.size() / network.inputs);
    network.score(features, hidden, errors);
    softmax_with_outside(errors, 0);
    if (list.truth != no_id) errors[list.truth] -= 1;
    network.add_gradient(features, hidden, errors, gradient);
  }
};

class Adam {
 public:
  explicit Adam(size_t size) : means_(size), squares_(size) {}

  /// Takes the shards' gradients, and clears them.
  void step(std::vector<float>& weights, std::vector<Shard>& parts, float rate, float decay) {
    mean_bias_ *= 0.9F;
    square_bias_ *= 0.99F;
    const float corrected = rate * std::sqrt(1 - square_bias_) / (1 - mean_bias_);
    float* sums = parts[0].gradient.data();
    for (Shard& part : std::span(parts).subspan(1)) {
      for (size_t at = 0; at < weights.size(); ++at) sums[at] += std::exchange(part.gradient[at], 0);
    }
    for (size_t at = 0; at < weights.size(); ++at) {
      // The tiny term keeps the moments of a dead unit from decaying into denormal numbers.
      const float gradient = std::exchange(sums[at], 0) + 1e-15F;
      means_[at] += 0.1F * (gradient - means_[at]);
      squares_[at] += 0.01F * (gradient * gradient - squares_[at]);
      weights[at] -= corrected * means_[at] / (std::sqrt(squares_[at]) + 1e-6F) + rate * decay * weights[at];
    }
  }

 private:
  std::vector<float> means_;
  std::vector<float> squares_;
  float mean_bias_ = 1;
  float square_bias_ = 1;
};

Network random_network(const NetworkPlan& plan, Random& random) {
  Network network{plan.inputs, plan.units, std::vector<float>((plan.inputs + 1) * plan.units)};
  for (size_t at = 0; at < network.weights.size(); ++at) {
    const auto fan_in = static_cast<double>(at < plan.inputs * plan.units ? plan.inputs : plan.units);
    network.weights[at] = static_cast<float>((2 * random.uniform() - 1) / std::sqrt(fan_in));
  }
  return network;
}

}  // namespace

Network train_network(std::span<const TrainingList> lists, const NetworkPlan& plan, const Observer& observer) {
  const Standardisation standardisation(lists, plan.inputs);

  Random random(plan.seed);
  Network network = random_network(plan, random);
  Adam adam(network.weights.size());
  std::vector<Shard> parts(shards, {std::vector<float>(network.weights.size())});
  std::vector<uint32_t> order(lists.size());
  std::iota(order.begin(), order.end(), 0);

  const size_t batch =
      std::clamp<size_t>(plan.passes * lists.size() / fewest_steps / shards, 1, largest_shard) * shards;
  const auto total = static_cast<double>(plan.passes * lists.size());
  Progress progress(observer, "fitting the scorer", plan.passes);
  for (size_t pass = 0; pass < plan.passes; ++pass, progress.advance()) {
    random.shuffle(order);
    for (size_t start = 0; start < order.size(); start += batch) {
      parallel_for(shards, 1, [&](size_t shard) {
        for (size_t place = start + shard; place < std::min(start + batch, order.size()); place += shards) {
          parts[shard].add(network, standardisation, lists[order[place]]);
        }
      });
      const double left = 1 - static_cast<double>(pass * lists.size() + start) / total;
      adam.step(network.weights, parts, static_cast<float>(first_rate * left), weight_decay);
    }
  }
  standardisation.fold_into(network);
  return network;
}

}  // namespace dyad
