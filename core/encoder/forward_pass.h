#pragma once

#include "core/encoder/attention.h"
#include "core/encoder/first_projection.h"

namespace dyad {

/// Takes texts through a network. Their tokens lie end to end, so nothing is spent on padding. One for each thread.
class ForwardPass {
 public:
  /// Is shown each token's inputs to each product.
  using Watcher = std::function<void(const Linear&, std::span<const float>)>;

  explicit ForwardPass(const Bert& bert, Watcher watcher = {});

  /// Writes a vector for each text. None is empty or longer than the network's positions.
  /// With an `inner_share` above 0, a vector is a weighted mean of two at unit length: the encoder's own, and the mean
  /// of the states that go into each layer.
  void run(std::span<const Tokens> texts, float inner_share, float* vectors);

 private:
  float* state_of(size_t token) { return &states_[token * stride_]; }
  void put(const Linear& linear, size_t token, const float* inputs);
  /// Adds `change_` to the token's state and normalises it. Returns one over the deviation that it had.
  float change(size_t token, const Bert::Norm& norm);
  void look_up(std::span<const Tokens> texts);
  void attend_first(std::span<const Tokens> texts);
  void attend(const Bert::Layer& layer, std::span<const Tokens> texts);
  void finish_tile(const Bert::Layer& layer, size_t first, size_t tokens);
  void add_to_inner_sums(std::span<const Tokens> texts);
  void pool(size_t first, size_t count, std::span<float> vector);

  const Bert& bert_;
  Watcher watcher_;
  size_t stride_;
  size_t tokens_ = 0;
  /// For every token.
  AlignedVector<float> states_;
  AlignedVector<float> mixed_;
  std::vector<float> per_deviation_;
  /// For every text.
  std::vector<float> inner_sums_;
  /// The queries, keys and values of one text.
  AlignedVector<float> projected_;
  /// For one token: what is about to be added to its state, and its wide step.
  AlignedVector<float> change_;
  AlignedVector<float> inner_;
  Attention attention_;
  FirstProjection first_projection_;
  Product product_;
};

}  // namespace dyad
