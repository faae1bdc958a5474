#include "core/encoder/attention.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "core/base/matrix_product.h"
#include "core/encoder/linear.h"

namespace dyad {
namespace {

/// So many tokens' weights are made and used at a time, which keeps them in the cache. The product likes sixes.
constexpr size_t queries_at_once = 24;

}  // namespace

Attention::Attention(size_t width, size_t heads)
    : heads_(heads),
      head_width_(padded_width(width / heads)),
      scale_(std::sqrt(static_cast<float>(heads) / static_cast<float>(width))) {}

// These products are too small to repay a call of oneDNN.
void Attention::apply_head(const float* projected, size_t tokens, float* mixed) {
  const size_t stride = 3 * width();
  const size_t across = padded_width(tokens);
  kernels::turn_rows({projected + width(), stride}, tokens, head_width_, {keys_.data(), across});
  std::array<float, queries_at_once> ones{};
  std::array<float, queries_at_once> shares{};
  ones.fill(1);
  for (size_t first = 0; first < tokens; first += queries_at_once) {
    const size_t count = std::min(queries_at_once, tokens - first);
    kernels::multiply({projected + first * stride, count, head_width_, stride, 1}, {keys_.data(), across}, across,
                      ones.data(), {weights_.data(), across});
    kernels::soften(weights_.data(), count, across, tokens, scale_, shares.data());
    kernels::multiply({weights_.data(), count, tokens, across, 1}, {projected + 2 * width(), stride}, head_width_,
                      shares.data(), {mixed + first * width(), width()});
  }
}

void Attention::apply(const float* projected, size_t tokens, float* mixed) {
  keys_.assign(head_width_ * padded_width(tokens), 0);
  weights_.resize(std::max(weights_.size(), queries_at_once * padded_width(tokens)));
  for (size_t head = 0; head < heads_; ++head)
    apply_head(projected + head * head_width_, tokens, mixed + head * head_width_);
}

}  // namespace dyad
