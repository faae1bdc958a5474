#include "core/encoder/attention.h"

#include <algorithm>
#include <cmath>

#include "core/base/matrix_product.h"
#include "core/encoder/linear.h"

namespace dyad {
namespace {

/// So many tokens' weights are made and used at a time, which keeps them in the cache. The product likes sixes.
constexpr size_t queries_at_once = 12;

}  // namespace

Attention::Attention(size_t width, size_t heads)
    : stride_(padded_width(width)), heads_(heads), head_width_(width / heads) {}

// These products are too small to repay a call of oneDNN.
void Attention::apply_head(const float* projected, size_t tokens, float* mixed) {
  const size_t across = round_up(tokens, kernels::product_step);
  const size_t wide = round_up(head_width_, kernels::product_step);
  for (size_t token = 0; token < tokens; ++token) {
    const float* key = projected + (3 * token + 1) * stride_;
    for (size_t at = 0; at < head_width_; ++at) keys_[at * across + token] = key[at];
    std::copy_n(key + stride_, head_width_, &values_[token * wide]);
  }
  const float scale = 1 / std::sqrt(static_cast<float>(head_width_));
  for (size_t first = 0; first < tokens; first += queries_at_once) {
    const size_t count = std::min(queries_at_once, tokens - first);
    weights_.assign(count * across, 0);
    kernels::add_product({projected + 3 * first * stride_, count, head_width_, 3 * stride_, 1}, keys_.data(), across,
                         weights_.data());
    kernels::soften(weights_.data(), count, across, tokens, scale, totals_.data());
    sums_.assign(count * wide, 0);
    kernels::add_product({weights_.data(), count, tokens, across, 1}, values_.data(), wide, sums_.data());
    for (size_t row = 0; row < count; ++row) {
      const float share = 1 / totals_[row];
      std::transform(&sums_[row * wide], &sums_[row * wide] + head_width_, mixed + (first + row) * stride_,
                     [share](float sum) { return sum * share; });
    }
  }
}

void Attention::apply(const float* projected, size_t tokens, float* mixed) {
  keys_.assign(head_width_ * round_up(tokens, kernels::product_step), 0);
  values_.assign(tokens * round_up(head_width_, kernels::product_step), 0);
  totals_.resize(queries_at_once);
  for (size_t head = 0; head < heads_; ++head)
    apply_head(projected + head * head_width_, tokens, mixed + head * head_width_);
}

}  // namespace dyad
