#include "core/encoder/linear.h"

#include <algorithm>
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

void for_each_tile(size_t tokens, const std::function<void(size_t, size_t)>& work) {
  if (tokens == 0) return;
  // oneDNN makes a kernel for each size, and is fastest at multiples of this.
  constexpr size_t step = 12;
  const size_t tiles = round_up(tokens, tile_tokens) / tile_tokens;
  const size_t size = round_up(round_up(tokens, tiles) / tiles, step);
  for (size_t first = 0; first < tokens; first += size) work(first, std::min(size, tokens - first));
}

Product::Product(size_t widest)
    : scales_(tile_tokens),
      bytes_(tile_tokens * widest),
      byte_sums_(bytes_.size()),
      floats_(bytes_.size()),
      float_sums_(bytes_.size()) {}

void Product::put(const Linear& linear, size_t token, const float* inputs) {
  const size_t size = linear.inputs();
  if (linear.is_in_bytes()) {
    scales_[token] = kernels::round_to_bytes({inputs, size}, linear.factors_.data(), &bytes_[token * size]);
  } else {
    std::copy_n(inputs, size, &floats_[token * size]);
  }
}

void Product::multiply(const Linear& linear, size_t tokens) {
  if (linear.is_in_bytes()) {
    multiplier_.multiply(*linear.rounded_, tokens, bytes_.data(), byte_sums_.data());
  } else {
    multiply_floats(linear.weights_, linear.outputs(), tokens, floats_.data(), float_sums_.data());
  }
}

void Product::get(const Linear& linear, size_t token, float* outputs) const {
  const size_t size = linear.outputs();
  if (linear.is_in_bytes()) {
    kernels::restore(&byte_sums_[token * size], scales_[token], linear.restoring(), {outputs, size});
  } else {
    std::transform(linear.biases_.begin(), linear.biases_.end(), &float_sums_[token * size], outputs, std::plus());
  }
}

void Product::get_activated(const Linear& linear, size_t token, float* outputs) const {
  const size_t size = linear.outputs();
  if (linear.is_in_bytes()) {
    kernels::restore_with_gelu(&byte_sums_[token * size], scales_[token], linear.restoring(), {outputs, size});
  } else {
    get(linear, token, outputs);
    kernels::gelu({outputs, size});
  }
}

}  // namespace dyad
