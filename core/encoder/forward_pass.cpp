#include "core/encoder/forward_pass.h"

#include <algorithm>
#include <cmath>

#include "core/data/batch.h"

namespace dyad {
namespace {

void mix_directions(std::span<float> vector, std::span<float> other, float share_of_other) {
  scale_to_unit_length(vector);
  scale_to_unit_length(other);
  for (size_t at = 0; at < vector.size(); ++at) vector[at] += share_of_other * (other[at] - vector[at]);
  scale_to_unit_length(vector);
}

}  // namespace

ForwardPass::ForwardPass(const Bert& bert, Watcher watcher)
    : bert_(bert),
      watcher_(std::move(watcher)),
      stride_(padded_width(bert.config.width)),
      change_(stride_),
      inner_(padded_width(bert.config.inner_width)),
      attention_(bert.config.width, bert.config.heads),
      first_projection_(bert),
      product_(std::max(inner_.size(), bert.layers[0].project.outputs())) {}

void ForwardPass::put(const Linear& linear, size_t token, const float* inputs) {
  if (watcher_) watcher_(linear, {inputs, linear.inputs()});
  product_.put(linear, token, inputs);
}

float ForwardPass::change(size_t token, const Bert::Norm& norm) {
  return kernels::add_and_normalise({state_of(token), stride_}, change_.data(), bert_.config.width,
                                    bert_.config.norm_epsilon, norm.gains.data(), norm.biases.data());
}

void ForwardPass::look_up(std::span<const Tokens> texts) {
  tokens_ = 0;
  per_deviation_.clear();
  for (const Tokens& text : texts) {
    states_.resize(std::max(states_.size(), (tokens_ + text.size()) * stride_));
    projected_.resize(std::max(projected_.size(), text.size() * bert_.layers[0].project.outputs()));
    for (size_t position = 0; position < text.size(); ++position, ++tokens_) {
      bert_.of_token.read_row(text[position], {state_of(tokens_), stride_});
      bert_.read_position(position, change_);
      per_deviation_.push_back(change(tokens_, bert_.first));
    }
  }
  mixed_.resize(std::max(mixed_.size(), tokens_ * attention_.width()));
}

void ForwardPass::attend_first(std::span<const Tokens> texts) {
  first_projection_.prepare(texts, product_);
  const size_t size = bert_.layers[0].project.outputs();
  size_t first = 0;
  for (const Tokens& text : texts) {
    for (size_t position = 0; position < text.size(); ++position)
      first_projection_.project(text[position], position, per_deviation_[first + position],
                                &projected_[position * size]);
    attention_.apply(projected_.data(), text.size(), &mixed_[first * attention_.width()]);
    first += text.size();
  }
}

void ForwardPass::attend(const Bert::Layer& layer, std::span<const Tokens> texts) {
  const Linear& project = layer.project;
  if (&layer == bert_.layers.data() && project.is_in_bytes()) return attend_first(texts);
  size_t position = 0;
  for_each_tile(tokens_, [&](size_t first, size_t tokens) {
    for (size_t token = 0; token < tokens; ++token) put(project, token, state_of(first + token));
    product_.multiply(project, tokens);
    for (size_t token = 0; token < tokens; ++token) {
      product_.get(project, token, &projected_[position * project.outputs()]);
      if (++position < texts[0].size()) continue;
      attention_.apply(projected_.data(), position, &mixed_[(first + token + 1 - position) * attention_.width()]);
      texts = texts.subspan(1);
      position = 0;
    }
  });
}

void ForwardPass::finish_tile(const Bert::Layer& layer, size_t first, size_t tokens) {
  for (size_t token = 0; token < tokens; ++token)
    put(layer.merge, token, &mixed_[(first + token) * attention_.width()]);
  product_.multiply(layer.merge, tokens);
  for (size_t token = 0; token < tokens; ++token) {
    product_.get(layer.merge, token, change_.data());
    change(first + token, layer.after_attention);
    put(layer.widen, token, state_of(first + token));
  }
  product_.multiply(layer.widen, tokens);
  for (size_t token = 0; token < tokens; ++token) {
    product_.get_activated(layer.widen, token, inner_.data());
    put(layer.narrow, token, inner_.data());
  }
  product_.multiply(layer.narrow, tokens);
  for (size_t token = 0; token < tokens; ++token) {
    product_.get(layer.narrow, token, change_.data());
    change(first + token, layer.last);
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

void ForwardPass::add_to_inner_sums(std::span<const Tokens> texts) {
  const size_t width = bert_.config.width;
  size_t token = 0;
  for (size_t text = 0; text < texts.size(); ++text) {
    float* sums = &inner_sums_[text * width];
    for (const size_t end = token + texts[text].size(); token < end; ++token)
      std::transform(sums, sums + width, state_of(token), sums, std::plus());
  }
}

void ForwardPass::run(std::span<const Tokens> texts, float inner_share, float* vectors) {
  const size_t width = bert_.config.width;
  look_up(texts);
  if (inner_share > 0) inner_sums_.assign(texts.size() * width, 0);
  for (const Bert::Layer& layer : bert_.layers) {
    if (inner_share > 0) add_to_inner_sums(texts);
    attend(layer, texts);
    for_each_tile(tokens_, [&](size_t first, size_t tokens) { finish_tile(layer, first, tokens); });
  }
  size_t first = 0;
  for (size_t text = 0; text < texts.size(); ++text) {
    const std::span vector(vectors + text * width, width);
    pool(first, texts[text].size(), vector);
    if (inner_share > 0) mix_directions(vector, std::span(inner_sums_).subspan(text * width, width), inner_share);
    first += texts[text].size();
  }
}

}  // namespace dyad
