#include "core/encoder/forward_pass.h"

#include <algorithm>
#include <cmath>

#include "core/data/batch.h"

namespace dyad {

ForwardPass::ForwardPass(const Bert& bert)
    : bert_(bert),
      stride_(padded_width(bert.config.width)),
      change_(stride_),
      inner_(padded_width(bert.config.inner_width)),
      attention_(bert.config.width, bert.config.heads) {}

void ForwardPass::normalise(size_t token, const Bert::Norm& norm) {
  kernels::add_and_normalise({state_of(token), stride_}, change_.data(), bert_.config.width, bert_.config.norm_epsilon,
                             norm.gains.data(), norm.biases.data());
}

void ForwardPass::look_up(std::span<const Tokens> texts) {
  tokens_ = 0;
  for (const Tokens& text : texts) {
    states_.resize((tokens_ + text.size()) * stride_);
    for (size_t position = 0; position < text.size(); ++position, ++tokens_) {
      bert_.of_token.read_row(text[position], {state_of(tokens_), stride_});
      bert_.of_position.read_row(position, change_);
      std::ranges::transform(change_, bert_.of_type, change_.begin(), std::plus());
      normalise(tokens_, bert_.first);
    }
  }
}

void ForwardPass::attend(const Bert::Layer& layer, std::span<const Tokens> texts) {
  outward_.begin(layer.project, tokens_);
  for (size_t token = 0; token < tokens_; ++token) outward_.put(token, state_of(token));
  outward_.multiply();
  back_.begin(layer.merge, tokens_);
  size_t first = 0;
  for (const Tokens& text : texts) {
    projected_.resize(std::max(projected_.size(), text.size() * layer.project.outputs()));
    mixed_.resize(std::max(mixed_.size(), text.size() * stride_));
    for (size_t token = 0; token < text.size(); ++token)
      outward_.get(first + token, &projected_[token * layer.project.outputs()]);
    attention_.apply(projected_.data(), text.size(), mixed_.data());
    for (size_t token = 0; token < text.size(); ++token) back_.put(first + token, &mixed_[token * stride_]);
    first += text.size();
  }
  back_.multiply();
  for (size_t token = 0; token < tokens_; ++token) {
    back_.get(token, change_.data());
    normalise(token, layer.after_attention);
  }
}

void ForwardPass::feed_forward(const Bert::Layer& layer) {
  outward_.begin(layer.widen, tokens_);
  for (size_t token = 0; token < tokens_; ++token) outward_.put(token, state_of(token));
  outward_.multiply();
  back_.begin(layer.narrow, tokens_);
  for (size_t token = 0; token < tokens_; ++token) {
    outward_.get(token, inner_.data());
    kernels::gelu(inner_);
    back_.put(token, inner_.data());
  }
  back_.multiply();
  for (size_t token = 0; token < tokens_; ++token) {
    back_.get(token, change_.data());
    normalise(token, layer.last);
  }
}

void ForwardPass::pool(size_t first, size_t count, std::span<float> vector) {
  const Pooling pooling = bert_.config.pooling;
  std::copy_n(state_of(first), vector.size(), vector.begin());
  for (size_t token = 1; token < count && pooling != Pooling::first; ++token) {
    const float* state = state_of(first + token);
    for (size_t at = 0; at < vector.size(); ++at)
      vector[at] = pooling == Pooling::greatest ? std::max(vector[at], state[at]) : vector[at] + state[at];
  }
  const auto tokens = static_cast<float>(count);
  const float divisor = pooling == Pooling::mean ? tokens : (pooling == Pooling::sum_over_root ? std::sqrt(tokens) : 1);
  for (float& value : vector) value /= divisor;
  if (bert_.config.has_unit_length) scale_to_unit_length(vector);
}

void ForwardPass::run(std::span<const Tokens> texts, float* vectors) {
  look_up(texts);
  for (const Bert::Layer& layer : bert_.layers) {
    attend(layer, texts);
    feed_forward(layer);
  }
  size_t first = 0;
  for (size_t text = 0; text < texts.size(); ++text) {
    pool(first, texts[text].size(), {vectors + text * bert_.config.width, bert_.config.width});
    first += texts[text].size();
  }
}

}  // namespace dyad
