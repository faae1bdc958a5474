#include "core/reduction/dyad/network_training.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "core/base/parallel.h"
#include "core/base/prefetch.h"
#include "core/base/random.h"
#include "core/data/dataset.h"
#include "core/reduction/dyad/network_kernels.h"
#include "core/reduction/dyad/tuning.h"

namespace dyad {
namespace {

constexpr size_t shards = tuning.network.shards;
/// In 255ths: a half.
constexpr uint8_t first_chance = 127;

/// x becomes (x - mean) * scale. The last input, the constant, stays as it is.
struct Standardisation {
  AlignedVector<float> means;
  AlignedVector<float> scales;
  float constant = 1;

  Standardisation(std::span<const TrainingList> lists, size_t inputs) : means(inputs), scales(inputs, 1) {
    std::vector<double> sums(inputs);
    std::vector<double> squares(inputs);
    double count = 1e-9;
    AlignedVector<float> features;
    for (size_t index = 0; index < lists.size(); index += lists.size() / tuning.network.sampled_lists + 1) {
      apply(lists[index], features);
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
      const double divisor = std::max(deviation, tuning.network.least_share_of_mean * std::abs(mean));
      scales[input] = deviation > tuning.network.least_deviation ? static_cast<float>(1 / divisor) : 0;
    }
    constant = static_cast<float>(sums.back() / count);
  }

  void apply(const TrainingList& list, AlignedVector<float>& features) const {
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

/// Most candidates soon become hopeless and teach nothing. So each is looked at with a chance that follows its last
/// probability, and its score is raised to make up for that: a sampled softmax, which has the optimum of the full one.
class Shard {
 public:
  AlignedVector<float> gradient;

  Shard(size_t weights, bool has_sets) : gradient(weights), has_sets_(has_sets) {}

  /// `chances` has one value a candidate, in 255ths, and is renewed for those that are looked at.
  void draw(const TrainingList& list, std::span<uint8_t> chances, size_t inputs, Random& random) {
    Draw& draw = draws_.emplace_back(Draw{rows_.size(), rows_.size(), SIZE_MAX, list.truth_count});
    rows_.resize(draw.begin + chances.size());
    uint64_t bits = 0;
    for (size_t place = 0; place < chances.size(); ++place, bits >>= 8) {
      if (place % 8 == 0) bits = random.next();
      if (place == list.truth) draw.truth = draw.end;
      rows_[draw.end] = {&list.features[place * inputs], &chances[place]};
      const bool is_true = place - list.truth < list.truth_count;
      draw.end += static_cast<size_t>((bits & 0xFF) <= chances[place]) | static_cast<size_t>(is_true);
    }
    rows_.resize(draw.end);
    for (const Drawn& row : std::span(rows_).subspan(draw.begin)) {
      for (size_t input = 0; input < inputs; input += 32) prefetch_line(row.features + input);
    }
  }

  /// Adds the gradient of all that was drawn.
  void learn(const Network& network, const Standardisation& standardisation) {
    features_.resize(rows_.size() * network.inputs);
    for (size_t row = 0; row < rows_.size(); ++row) {
      kernels::from_halves({rows_[row].features, network.inputs}, standardisation.means, standardisation.scales.data(),
                           &features_[row * network.inputs]);
    }
    errors_.resize(rows_.size());
    network.score(features_, hidden_, errors_);
    for (const Draw& draw : draws_) find_errors(draw);
    network.add_gradient(features_, hidden_, errors_, gradient);
    rows_.clear();
    draws_.clear();
  }

 private:
  struct Drawn {
    const uint16_t* features;
    uint8_t* chance;
  };
  struct Draw {
    size_t begin;
    size_t end;
    size_t truth;
    size_t truth_count;
  };

  void find_errors(const Draw& draw) {
    static const std::array<float, 256> corrections = [] {
      std::array<float, 256> table{};
      for (size_t chance = 0; chance < table.size(); ++chance)
        table[chance] = -std::log(static_cast<float>(chance + 1) / 256);
      return table;
    }();
    for (size_t row = draw.begin; row < draw.end; ++row) errors_[row] += corrections[*rows_[row].chance];
    const std::span<float> scores = std::span(errors_).subspan(draw.begin, draw.end - draw.begin);
    if (has_sets_) {
      logistic_with_outside(scores, 0);
    } else {
      softmax_with_outside(scores, 0);
    }
    for (size_t row = draw.begin; row < draw.end; ++row) {
      const float probability = errors_[row] * static_cast<float>(*rows_[row].chance + 1) / 256;
      const float chance = tuning.network.least_chance + tuning.network.attention * probability;
      *rows_[row].chance = static_cast<uint8_t>(std::min(255.0F, 256 * chance));
    }
    if (draw.truth == SIZE_MAX) return;
    for (float& error : std::span(errors_).subspan(draw.truth, draw.truth_count)) error -= 1;
  }

  bool has_sets_;
  std::vector<Drawn> rows_;
  std::vector<Draw> draws_;
  AlignedVector<float> features_;
  AlignedVector<float> hidden_;
  AlignedVector<float> errors_;
};

class Adam {
 public:
  explicit Adam(size_t size) : means_(size), squares_(size) {}

  /// Takes the shards' gradients, and clears them.
  void step(AlignedVector<float>& weights, std::vector<Shard>& parts, float rate, float decay) {
    mean_bias_ *= 1 - tuning.network.mean_renewal;
    square_bias_ *= 1 - tuning.network.square_renewal;
    const float corrected = rate * std::sqrt(1 - square_bias_) / (1 - mean_bias_);
    float* sums = parts[0].gradient.data();
    for (Shard& part : std::span(parts).subspan(1)) {
      for (size_t at = 0; at < weights.size(); ++at) sums[at] += std::exchange(part.gradient[at], 0);
    }
    for (size_t at = 0; at < weights.size(); ++at) {
      // The tiny term keeps the moments of a dead unit from decaying into denormal numbers.
      const float gradient = std::exchange(sums[at], 0) + 1e-15F;
      means_[at] += tuning.network.mean_renewal * (gradient - means_[at]);
      squares_[at] += tuning.network.square_renewal * (gradient * gradient - squares_[at]);
      weights[at] -= corrected * means_[at] / (std::sqrt(squares_[at]) + 1e-6F) + rate * decay * weights[at];
    }
  }

 private:
  AlignedVector<float> means_;
  AlignedVector<float> squares_;
  float mean_bias_ = 1;
  float square_bias_ = 1;
};

/// max(0, z) - max(0, -z) is z, so a network is linear if its first two units mirror each other and the rest are 0.
void mirror(AlignedVector<float>& weights, size_t units) {
  for (auto row = weights.begin(); row != weights.end(); row += static_cast<ptrdiff_t>(units)) {
    row[0] = (row[0] - row[1]) / 2;
    row[1] = -row[0];
    std::fill_n(row + 2, units - 2, 0.0F);
  }
}

Network random_network(const NetworkPlan& plan, Random& random) {
  Network network{plan.inputs, plan.units, AlignedVector<float>((plan.inputs + 1) * plan.units)};
  for (size_t at = 0; at < network.weights.size(); ++at) {
    const auto fan_in = static_cast<double>(at < plan.inputs * plan.units ? plan.inputs : plan.units);
    network.weights[at] = static_cast<float>((2 * random.uniform() - 1) / std::sqrt(fan_in));
  }
  return network;
}

}  // namespace

Network train_network(std::span<const TrainingList> lists, const NetworkPlan& plan, const Observer& observer) {
  Standardisation standardisation(lists, plan.inputs);
  for (size_t input = plan.used_inputs; input + 1 < plan.inputs; ++input) standardisation.scales[input] = 0;

  Random random(plan.seed);
  Network network = random_network(plan, random);
  Adam adam(network.weights.size());
  std::vector<Shard> parts(shards, Shard(network.weights.size(), plan.has_sets));
  size_t room = 0;
  for (const TrainingList& list : lists) room = std::max(room, list.features.size() / plan.inputs);
  std::vector<uint8_t> chances(lists.size() * room, first_chance);
  std::vector<uint32_t> order(lists.size());
  std::iota(order.begin(), order.end(), 0);

  const size_t batch = std::clamp<size_t>(plan.passes * lists.size() / tuning.network.fewest_steps / shards, 1,
                                          tuning.network.largest_shard) *
                       shards;
  const auto total = static_cast<double>(plan.passes * lists.size());
  Progress progress(observer, "fitting the scorer", plan.passes);
  for (size_t pass = 0; pass < plan.passes; ++pass, progress.advance()) {
    random.shuffle(order);
    for (size_t start = 0; start < order.size(); start += batch) {
      const uint64_t seed = random.next();
      parallel_for(shards, 1, [&](size_t shard) {
        Random draws(seed, shard);
        const size_t end = std::min(start + batch, order.size());
        for (size_t place = start + shard; place < end; place += shards) {
          prefetch_line(&lists[order[place]]);
          prefetch_line(chances.data() + order[place] * room);
        }
        for (size_t place = start + shard; place < end; place += shards) {
          const TrainingList& list = lists[order[place]];
          parts[shard].draw(list, std::span(chances).subspan(order[place] * room, list.features.size() / plan.inputs),
                            plan.inputs, draws);
        }
        parts[shard].learn(network, standardisation);
      });
      const double left = 1 - static_cast<double>(pass * lists.size() + start) / total;
      adam.step(network.weights, parts, static_cast<float>(tuning.network.first_rate * left),
                tuning.network.weight_decay);
      if (plan.is_linear) mirror(network.weights, plan.units);
    }
  }
  standardisation.fold_into(network);
  return network;
}

}  // namespace dyad
