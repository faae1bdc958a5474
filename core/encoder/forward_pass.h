#pragma once

#include "core/encoder/attention.h"
#include "core/encoder/bert.h"

namespace dyad {

/// Takes texts through a network. Their tokens lie end to end, so nothing is spent on padding. One for each thread.
class ForwardPass {
 public:
  using Tokens = std::vector<uint32_t>;

  explicit ForwardPass(const Bert& bert);

  /// Writes a vector for each text. None is empty or longer than the network's positions.
  void run(std::span<const Tokens> texts, float* vectors);

 private:
  float* state_of(size_t token) { return &states_[token * stride_]; }
  void normalise(size_t token, const Bert::Norm& norm);
  void look_up(std::span<const Tokens> texts);
  void attend(const Bert::Layer& layer, std::span<const Tokens> texts);
  void feed_forward(const Bert::Layer& layer);
  void pool(size_t first, size_t count, std::span<float> vector);

  const Bert& bert_;
  size_t stride_;
  size_t tokens_ = 0;
  std::vector<float> states_;
  /// What is about to be added to one token's state, and one token's wide step.
  std::vector<float> change_;
  std::vector<float> inner_;
  /// Of one text.
  std::vector<float> projected_;
  std::vector<float> mixed_;
  Attention attention_;
  /// One is read while the other is filled.
  Product outward_;
  Product back_;
};

}  // namespace dyad
