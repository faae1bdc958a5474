#pragma once

#include "core/encoder/encoder_config.h"
#include "core/encoder/linear.h"
#include "core/encoder/safetensors.h"

namespace dyad {

using Tokens = std::vector<uint32_t>;

/// The weights of a BERT network, ready to compute with.
struct Bert {
  struct Norm {
    std::vector<float> gains;
    std::vector<float> biases;
  };

  struct Layer {
    /// Gives a token's query, key and value at once.
    Linear project;
    Linear merge;
    Norm after_attention;
    Linear widen;
    Linear narrow;
    Norm last;
  };

  EncoderConfig config;
  /// These stay in the file, for a text reads few of their rows.
  Tensor of_token;
  Tensor of_position;
  /// What every token of a single text has added.
  std::vector<float> of_type;
  Norm first;
  std::vector<Layer> layers;

  Bert(const EncoderConfig& given, const Safetensors& file);

  /// What a token has added at this position, with its type.
  void read_position(size_t position, std::span<float> row) const;
};

}  // namespace dyad
