#include "core/encoder/linear.h"

#include <dnnl.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/base/error.h"

// Each compiler has its own omp.h, and these must be of the library that oneDNN uses.
extern "C" int omp_get_max_threads();
extern "C" void omp_set_num_threads(int count);

namespace dyad {
namespace {

/// Without VNNI, two products of a byte and a weight are added in 16 bits, which greater weights would overflow.
constexpr float greatest_weight = 64;
/// Keeps the factor of an input that is never used, or always 0, finite.
constexpr float least_reach = 1e-6F;

/// Dyad shares out the rows itself, so while this lives oneDNN stays on the calling thread.
class OnThisThread {
 public:
  OnThisThread() { omp_set_num_threads(1); }
  OnThisThread(const OnThisThread&) = delete;
  OnThisThread& operator=(const OnThisThread&) = delete;
  ~OnThisThread() { omp_set_num_threads(before_); }

 private:
  int before_ = omp_get_max_threads();
};

template <class Item>
void make_room(std::vector<Item>& items, size_t size) {
  items.resize(std::max(items.size(), size));
}

}  // namespace

Linear::Linear(std::vector<float> weights, std::vector<float> biases, Arithmetic arithmetic,
               std::span<const float> reach)
    : inputs_(weights.size() / biases.size()), biases_(std::move(biases)), weights_(std::move(weights)) {
  if (arithmetic == Arithmetic::bytes) round_weights(reach);
}

// A few inputs are far larger than the rest, and would leave those few steps of a byte. So each input and its weights
// share the range between them, as in SmoothQuant (Xiao et al., 2023).
void Linear::round_weights(std::span<const float> reach) {
  const auto row_of = [&](size_t output) { return std::span(weights_).subspan(output * inputs_, inputs_); };
  factors_.assign(inputs_, least_reach);
  for (size_t output = 0; output < outputs(); ++output) {
    const std::span<const float> row = row_of(output);
    for (size_t input = 0; input < inputs_; ++input) factors_[input] = std::max(factors_[input], std::abs(row[input]));
  }
  for (size_t input = 0; input < inputs_; ++input)
    factors_[input] = std::sqrt(factors_[input] / (reach.empty() ? 1 : std::max(reach[input], least_reach)));
  rounded_.resize(weights_.size());
  for (size_t output = 0; output < outputs(); ++output) {
    const std::span<float> row = row_of(output);
    std::ranges::transform(row, factors_, row.begin(), std::divides());
    if (!are_finite(row)) fail("the encoder is damaged: its weights are too large to compute with");
    int8_t* rounded = &rounded_[output * inputs_];
    steps_.push_back(round_to_steps(row, greatest_weight, rounded));
    weight_sums_.push_back(static_cast<float>(std::accumulate(rounded, rounded + inputs_, 0)));
  }
  weights_ = std::vector<float>();
}

void Product::begin(const Linear& linear, size_t tokens) {
  linear_ = &linear;
  tokens_ = tokens;
  if (linear.rounded_.empty()) {
    make_room(inputs_, tokens * linear.inputs());
    make_room(outputs_, tokens * linear.outputs());
  } else {
    make_room(bytes_, tokens * linear.inputs());
    make_room(scales_, tokens);
    make_room(sums_, tokens * linear.outputs());
  }
}

void Product::put(size_t token, const float* input) {
  const size_t size = linear_->inputs();
  if (linear_->rounded_.empty()) {
    std::copy_n(input, size, &inputs_[token * size]);
  } else {
    scales_[token] = kernels::round_to_bytes({input, size}, linear_->factors_.data(), &bytes_[token * size]);
  }
}

void Product::multiply() {
  const OnThisThread alone;
  const auto tokens = static_cast<dnnl_dim_t>(tokens_);
  const auto inputs = static_cast<dnnl_dim_t>(linear_->inputs());
  const auto outputs = static_cast<dnnl_dim_t>(linear_->outputs());
  const int32_t no_offset = 0;
  const dnnl_status_t status =
      linear_->rounded_.empty()
          ? dnnl_sgemm('N', 'T', tokens, outputs, inputs, 1, inputs_.data(), inputs, linear_->weights_.data(), inputs,
                       0, outputs_.data(), outputs)
          : dnnl_gemm_u8s8s32('N', 'T', 'F', tokens, outputs, inputs, 1, bytes_.data(), inputs, 0,
                              linear_->rounded_.data(), inputs, 0, 0, sums_.data(), outputs, &no_offset);
  if (status != dnnl_success) fail("oneDNN could not multiply two matrices (status {})", static_cast<int>(status));
}

void Product::get(size_t token, float* output) const {
  const Linear& linear = *linear_;
  const size_t size = linear.outputs();
  if (linear.rounded_.empty()) {
    std::transform(linear.biases_.begin(), linear.biases_.end(), &outputs_[token * size], output, std::plus());
  } else {
    kernels::restore(&sums_[token * size], scales_[token],
                     {linear.steps_.data(), linear.weight_sums_.data(), linear.biases_.data()}, {output, size});
  }
}

}  // namespace dyad
