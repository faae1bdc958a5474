#pragma once

#include "core/encoder/attention.h"
#include "core/encoder/bert.h"

namespace dyad {

/// Takes texts through a network. Their tokens lie end to end, so nothing is spent on padding. One for each thread.
class ForwardPass {
 public:
  using Tokens = std::vector<uint32_t>;

  /// Is shown each token's inputs to each product.
  using Watcher = std::function<void(const Linear&, std::span<const float>)>;

  explicit ForwardPass(const Bert& bert, Watcher watcher = {});

  /// Writes a vector for each text. None is empty or longer than the network's positions.
  void run(std::span<const Tokens> texts, float* vectors);

 private:
  float* state_of(size_t token) { return &states_[token * stride_]; }
  void put(const Linear& linear, size_t token, const float* inputs);
  /// Adds `change_` to the token's state.
  void change(size_t token, const Bert::Norm& norm);
  /// Calls `work(first, tokens)` on tiles that are about equal, for a small one would not repay reading the weights.
  void for_each_tile(const std::function<void(size_t, size_t)>& work) const;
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
  AlignedVector<float> mixed_;
  /// The queries, keys and values of one text.
  AlignedVector<float> projected_;
  /// For one token: what is about to be added to its state, and its wide step.
  AlignedVector<float> change_;
  AlignedVector<float> inner_;
  Attention attention_;
  Product product_;
};

}  // namespace dyad
