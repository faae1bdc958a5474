#include "core/encoder/bert.h"

#include <fmt/core.h>

#include "core/base/parallel.h"

namespace dyad {
namespace {

class WeightReader {
 public:
  WeightReader(const EncoderConfig& config, const Safetensors& file) : config_(config), file_(file) {}

  Bert::Norm norm(const std::string& part) const {
    const size_t width = config_.width;
    return {file_.vector(part + ".LayerNorm.weight", width, padded_width(width)),
            file_.vector(part + ".LayerNorm.bias", width, padded_width(width))};
  }

  Bert::Layer layer(size_t number) const {
    const std::string start = fmt::format("encoder.layer.{}.", number);
    const std::string self = start + "attention.self.";
    const size_t width = config_.width;
    return {.project = linear({self + "query", self + "key", self + "value"}, width, width),
            .merge = linear({start + "attention.output.dense"}, width, width),
            .after_attention = norm(start + "attention.output"),
            .widen = linear({start + "intermediate.dense"}, config_.inner_width, width),
            .narrow = linear({start + "output.dense"}, width, config_.inner_width),
            .last = norm(start + "output")};
  }

 private:
  /// The parts, which are of one shape, with their outputs one after another.
  Linear linear(const std::vector<std::string>& parts, size_t outputs, size_t inputs) const {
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
    return {std::move(weights), biases};
  }

  const EncoderConfig& config_;
  const Safetensors& file_;
};

}  // namespace

Bert::Bert(const EncoderConfig& given, const Safetensors& file)
    : config(given),
      of_token(file.matrix("embeddings.word_embeddings.weight", given.vocabulary, given.width)),
      of_position(file.matrix("embeddings.position_embeddings.weight", given.positions, given.width)),
      of_type(padded_width(given.width)),
      layers(given.layers) {
  file.matrix("embeddings.token_type_embeddings.weight", config.token_types, config.width).read_row(0, of_type);
  const WeightReader reader(config, file);
  first = reader.norm("embeddings");
  parallel_for(layers.size(), 1, [&](size_t number) { layers[number] = reader.layer(number); });
}

}  // namespace dyad
