#pragma once

#include "core/encoder/encoder_files.h"

namespace dyad {

/// How a text's tokens become one vector.
enum class Pooling { mean, first, greatest, sum_over_root };

/// What a model's small files say of it.
struct EncoderConfig {
  size_t layers = 0;
  size_t heads = 0;
  /// Of a token's vector, and of the wide step in each layer.
  size_t width = 0;
  size_t inner_width = 0;
  size_t vocabulary = 0;
  size_t positions = 0;
  size_t token_types = 0;
  float norm_epsilon = 0;

  /// A longer text is cut. The marks of its start and end count.
  size_t most_tokens = 0;
  bool lowers_case = false;
  Pooling pooling = Pooling::mean;
  bool pools_prefix = true;
  bool has_unit_length = false;
  /// The default prompt.
  std::string prefix = {};

  /// Throws, with the name of the architecture or module, unless Dyad can run the model.
  static EncoderConfig read(const EncoderFiles& files);

  /// All that a vector depends on, apart from the length and the prefix, which users may set.
  std::string describe() const;
};

}  // namespace dyad
