#include "core/encoder/linear.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "core/base/error.h"
#include "core/data/number_types.h"

namespace dyad {
namespace {

/// Keeps the factor of an input that no output uses above 0.
constexpr float least_weight = 1e-6F;

/// The furthest from 0 of the weights and of the sums of neighbours.
float greatest_pair(std::span<const float> row) {
  float greatest = 0;
  for (size_t at = 0; at < row.size(); at += 2)
    greatest =
        std::max(greatest, std::max({std::abs(row[at]), std::abs(row[at + 1]), std::abs(row[at] + row[at + 1])}));
  return greatest;
}

}  // namespace

// A few inputs are far larger than the rest, and would leave those few steps of a byte. So each input and its weights
// share the range between them, as in SmoothQuant (Xiao et al., 2023).
void Linear::round(std::span<const float> reach) {
  const auto row_of = [&](size_t output) { return std::span(weights_).subspan(output * inputs_, inputs_); };
  factors_.assign(inputs_, least_weight);
  for (size_t output = 0; output < outputs(); ++output) {
    std::ranges::transform(row_of(output), factors_, factors_.begin(),
                           [](float weight, float greatest) { return std::max(greatest, std::abs(weight)); });
  }
  for (size_t input = 0; input < inputs_; ++input) factors_[input] = std::sqrt(factors_[input] / reach[input]);
  std::vector<int8_t> rounded(weights_.size());
  for (size_t output = 0; output < outputs(); ++output) {
    const std::span<float> row = row_of(output);
    std::ranges::transform(row, factors_, row.begin(), std::divides());
    if (!are_finite(row)) fail("the encoder is damaged: its weights are too large to compute with");
    int8_t* steps = &rounded[output * inputs_];
    // Rounding may add half a step to each of a pair.
    steps_.push_back(round_to_steps(row, greatest_pair(row) / (greatest_weight_pair - 1), steps));
    weight_sums_.push_back(static_cast<float>(std::accumulate(steps, steps + inputs_, 0)));
  }
  rounded_ = pack_weights(rounded, outputs());
  weights_ = std::vector<float>();
}

void Linear::apply_in_bytes(size_t tokens, const float* inputs, float* outputs, Scratch& scratch) const {
  const size_t width = biases_.size();
  scratch.bytes.resize(std::max(scratch.bytes.size(), tile_tokens * inputs_));
  scratch.sums.resize(std::max(scratch.sums.size(), tile_tokens * width));
  std::array<kernels::ByteScale, tile_tokens> scales{};
  for (size_t token = 0; token < tokens; ++token)
    scales[token] =
        kernels::round_to_bytes({inputs + token * inputs_, inputs_}, factors_.data(), &scratch.bytes[token * inputs_]);
  scratch.multiplier.multiply(*rounded_, tokens, scratch.bytes.data(), scratch.sums.data());
  for (size_t token = 0; token < tokens; ++token) {
    kernels::restore(&scratch.sums[token * width], scales[token], {steps_.data(), weight_sums_.data(), biases_.data()},
                     {outputs + token * width, width});
  }
}

void Linear::apply(size_t tokens, const float* inputs, float* outputs, Scratch& scratch) const {
  if (rounded_) return apply_in_bytes(tokens, inputs, outputs, scratch);
  multiply_floats(weights_, biases_.size(), tokens, inputs, outputs);
  for (size_t token = 0; token < tokens; ++token, outputs += biases_.size())
    std::transform(biases_.begin(), biases_.end(), outputs, outputs, std::plus());
}

}  // namespace dyad
