#pragma once

#include "core/encoder/attention.h"
#include "core/encoder/bert.h"

namespace dyad {

/// Takes texts through a network. Their tokens lie end to end, so nothing is spent on padding. One for each thread.
class ForwardPass {
 public:
  using Tokens = std::vector<uint32_t>;

  /// Is shown all that goes into each product.
  using Watcher = std::function<void(const Linear&, std::span<const float>)>;

  explicit ForwardPass(const Bert& bert, Watcher watcher = {});

  /// Writes a vector for each text. None is empty or longer than the network's positions.
  void run(std::span<const Tokens> texts, float* vectors);

 private:
  float* state_of(size_t token) { return &states_[token * stride_]; }
  void apply(const Linear& linear, size_t tokens, const float* inputs, float* outputs);
  void add_changes(size_t first, size_t tokens, const Bert::Norm& norm);
  void look_up(std::span<const Tokens> texts);
  void attend(const Bert::Layer& layer, std::span<const Tokens> texts);
  void finish_tile(const Bert::Layer& layer, size_t first, size_t tokens);
  void pool(size_t first, size_t count, std::span<float> vector);

  const Bert& bert_;
  Watcher watcher_;
  size_t stride_;
  size_t tokens_ = 0;
  /// For every token.
  AlignedVector<float> states_;
  AlignedVector<float> projected_;
  AlignedVector<float> mixed_;
  /// For a tile of them: what is about to be added to their states, and their wide step.
  AlignedVector<float> changes_;
  AlignedVector<float> inner_;
  Attention attention_;
  Linear::Scratch scratch_;
};

}  // namespace dyad
