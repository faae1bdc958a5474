#include "core/encoder/bert.h"

#include <fmt/core.h>

#include <cmath>

#include "core/base/parallel.h"

namespace dyad {
namespace {

class WeightReader {
 public:
  WeightReader(const EncoderConfig& config, const Safetensors& file, Arithmetic arithmetic)
      : config_(config), file_(file), arithmetic_(arithmetic) {}

  Bert::Norm norm(const std::string& part) const {
    const size_t width = config_.width;
    return {file_.vector(part + ".LayerNorm.weight", width, padded_width(width)),
            file_.vector(part + ".LayerNorm.bias", width, padded_width(width))};
  }

  /// `before` is the norm that its input comes from.
  Bert::Layer layer(size_t number, const Bert::Norm& before) const {
    const std::string start = name_of(number);
    const std::string self = start + "attention.self.";
    const size_t width = config_.width;
    const Bert::Norm middle = norm(start + "attention.output");
    return {linear({self + "query", self + "key", self + "value"}, width, width, reach_after(before)),
            linear({start + "attention.output.dense"}, width, width, {}),
            middle,
            linear({start + "intermediate.dense"}, config_.inner_width, width, reach_after(middle)),
            linear({start + "output.dense"}, width, config_.inner_width, {}),
            last_norm(number)};
  }

  Bert::Norm last_norm(size_t layer) const { return norm(name_of(layer) + "output"); }

 private:
  static std::string name_of(size_t layer) { return fmt::format("encoder.layer.{}.", layer); }

  static std::vector<float> reach_after(const Bert::Norm& norm) {
    // Standardised values seldom go further from 0.
    constexpr float deviations = 3;
    std::vector<float> reach(norm.gains.size());
    for (size_t at = 0; at < reach.size(); ++at)
      reach[at] = deviations * std::abs(norm.gains[at]) + std::abs(norm.biases[at]);
    return reach;
  }

  /// The parts, which are of one shape, with their outputs one after another.
  Linear linear(const std::vector<std::string>& parts, size_t outputs, size_t inputs,
                std::span<const float> reach) const {
    const size_t stride = padded_width(inputs);
    std::vector<float> weights;
    std::vector<float> biases;
    for (const std::string& part : parts) {
      const Tensor& tensor = file_.matrix(part + ".weight", outputs, inputs);
      const size_t start = weights.size();
      weights.resize(start + padded_width(outputs) * stride);
      for (size_t row = 0; row < outputs; ++row) tensor.read_row(row, std::span(weights).subspan(start + row * stride));
      std::ranges::copy(file_.vector(part + ".bias", outputs, padded_width(outputs)), std::back_inserter(biases));
    }
    return {std::move(weights), std::move(biases), arithmetic_, reach};
  }

  const EncoderConfig& config_;
  const Safetensors& file_;
  Arithmetic arithmetic_;
};

}  // namespace

Bert::Bert(const EncoderConfig& given, const Safetensors& file, Arithmetic arithmetic)
    : config(given),
      of_token(file.matrix("embeddings.word_embeddings.weight", given.vocabulary, given.width)),
      of_position(file.matrix("embeddings.position_embeddings.weight", given.positions, given.width)),
      of_type(padded_width(given.width)),
      layers(given.layers) {
  file.matrix("embeddings.token_type_embeddings.weight", config.token_types, config.width).read_row(0, of_type);
  const WeightReader reader(config, file, arithmetic);
  first = reader.norm("embeddings");
  parallel_for(layers.size(), 1, [&](size_t number) {
    layers[number] = reader.layer(number, number == 0 ? first : reader.last_norm(number - 1));
  });
}

}  // namespace dyad
