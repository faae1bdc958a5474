#include "core/encoder/forward_pass.h"

#include <algorithm>
#include <cmath>

#include "core/data/batch.h"

namespace dyad {

ForwardPass::ForwardPass(const Bert& bert, Watcher watcher)
    : bert_(bert),
      watcher_(std::move(watcher)),
      stride_(padded_width(bert.config.width)),
      changes_(tile_tokens * stride_),
      inner_(tile_tokens * padded_width(bert.config.inner_width)),
      attention_(bert.config.width, bert.config.heads) {}

void ForwardPass::apply(const Linear& linear, size_t tokens, const float* inputs, float* outputs) {
  if (watcher_) watcher_(linear, {inputs, tokens * linear.inputs()});
  linear.apply(tokens, inputs, outputs, scratch_);
}

void ForwardPass::add_changes(size_t first, size_t tokens, const Bert::Norm& norm) {
  for (size_t token = 0; token < tokens; ++token) {
    kernels::add_and_normalise({state_of(first + token), stride_}, &changes_[token * stride_], bert_.config.width,
                               bert_.config.norm_epsilon, norm.gains.data(), norm.biases.data());
  }
}

void ForwardPass::look_up(std::span<const Tokens> texts) {
  tokens_ = 0;
  for (const Tokens& text : texts) {
    states_.resize((tokens_ + text.size()) * stride_);
    for (size_t position = 0; position < text.size(); ++position, ++tokens_) {
      bert_.of_token.read_row(text[position], {state_of(tokens_), stride_});
      bert_.of_position.read_row(position, changes_);
      std::ranges::transform(bert_.of_type, changes_, changes_.begin(), std::plus());
      add_changes(tokens_, 1, bert_.first);
    }
  }
  mixed_.resize(states_.size());
  projected_.resize(tokens_ * bert_.layers[0].project.outputs());
}

void ForwardPass::attend(const Bert::Layer& layer, std::span<const Tokens> texts) {
  const size_t wide = layer.project.outputs();
  for (size_t first = 0; first < tokens_; first += tile_tokens)
    apply(layer.project, std::min(tile_tokens, tokens_ - first), state_of(first), &projected_[first * wide]);
  size_t first = 0;
  for (const Tokens& text : texts) {
    attention_.apply(&projected_[first * wide], text.size(), &mixed_[first * stride_]);
    first += text.size();
  }
}

void ForwardPass::finish_tile(const Bert::Layer& layer, size_t first, size_t tokens) {
  apply(layer.merge, tokens, &mixed_[first * stride_], changes_.data());
  add_changes(first, tokens, layer.after_attention);
  apply(layer.widen, tokens, state_of(first), inner_.data());
  kernels::gelu(std::span(inner_).first(tokens * layer.widen.outputs()));
  apply(layer.narrow, tokens, inner_.data(), changes_.data());
  add_changes(first, tokens, layer.last);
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
    for (size_t first = 0; first < tokens_; first += tile_tokens)
      finish_tile(layer, first, std::min(tile_tokens, tokens_ - first));
  }
  size_t first = 0;
  for (size_t text = 0; text < texts.size(); ++text) {
    pool(first, texts[text].size(), {vectors + text * bert_.config.width, bert_.config.width});
    first += texts[text].size();
  }
}

}  // namespace dyad
