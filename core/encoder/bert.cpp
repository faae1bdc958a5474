#include "core/encoder/bert.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/base/parallel.h"

namespace dyad {
namespace {

/// The inputs or the outputs of a product, in groups that are each padded.
struct Side {
  size_t size;
  size_t group;

  size_t place_of(size_t value) const { return value / group * padded_width(group) + value % group; }
  size_t padded() const { return place_of(size); }

  void spread(std::span<const float> values, float* places) const {
    for (size_t first = 0; first < size; first += group)
      std::ranges::copy(values.subspan(first, group), places + place_of(first));
  }
};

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
    const Side state{config_.width, config_.width};
    const Side heads{config_.width, config_.width / config_.heads};
    const Side inner{config_.inner_width, config_.inner_width};
    return {.project = linear({self + "query", self + "key", self + "value"}, heads, state),
            .merge = linear({start + "attention.output.dense"}, state, heads),
            .after_attention = norm(start + "attention.output"),
            .widen = linear({start + "intermediate.dense"}, inner, state),
            .narrow = linear({start + "output.dense"}, state, inner),
            .last = norm(start + "output")};
  }

 private:
  /// The parts, which are of one shape, with their outputs one after another.
  Linear linear(const std::vector<std::string>& parts, Side outputs, Side inputs) const {
    std::vector<float> weights;
    std::vector<float> biases;
    for (const std::string& part : parts) {
      const Tensor& tensor = file_.matrix(part + ".weight", outputs.size, inputs.size);
      const size_t first = biases.size();
      biases.resize(first + outputs.padded());
      weights.resize(biases.size() * inputs.padded());
      outputs.spread(file_.vector(part + ".bias", outputs.size, outputs.size), &biases[first]);
      std::vector<float> values(inputs.size);
      for (size_t row = 0; row < outputs.size; ++row) {
        tensor.read_row(row, values);
        inputs.spread(values, &weights[(first + outputs.place_of(row)) * inputs.padded()]);
      }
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

void Bert::read_position(size_t position, std::span<float> row) const {
  of_position.read_row(position, row);
  std::ranges::transform(of_type, row, row.begin(), std::plus());
}

}  // namespace dyad
