#include "core/encoder/rounding.h"

#include <array>
#include <cmath>
#include <map>
#include <numeric>

#include "core/base/error.h"
#include "core/base/parallel.h"
#include "core/base/random.h"
#include "core/data/number_types.h"
#include "core/encoder/forward_pass.h"

namespace dyad {
namespace {

/// With their marks. The marks have the largest values, and count most in the shortest texts.
constexpr std::array<size_t, 4> probe_lengths = {3, 5, 10, 38};
/// An input that is small on these few tokens may not be on others, so each gets this share of the mean added.
constexpr float share_of_mean = 0.5F;
/// That of an input that is always 0, as a power of 2.
constexpr float least_square = 0x1p-40F;

std::vector<Tokens> probe_texts(const EncoderConfig& config, const PieceTokeniser& tokeniser) {
  Random random(1);
  std::vector<Tokens> texts;
  for (const size_t length : probe_lengths) {
    Tokens& text = texts.emplace_back(std::min(length, config.positions));
    for (uint32_t& token : text) token = random.below(config.vocabulary);
    text.front() = tokeniser.opening;
    text.back() = tokeniser.closing;
  }
  return texts;
}

std::vector<float> reach_of(std::vector<float> squares) {
  if (!are_finite(squares)) fail("the encoder is damaged: it gives values that are not finite");
  // Only the exponent is kept, since the last bits differ between processors.
  for (float& square : squares) square = std::sqrt(std::ldexp(1.0F, std::ilogb(std::max(square, least_square))));
  const float mean = std::accumulate(squares.begin(), squares.end(), 0.0F) / static_cast<float>(squares.size());
  for (float& reach : squares) reach += share_of_mean * mean;
  return squares;
}

}  // namespace

void round_to_bytes(Bert& bert, const PieceTokeniser& tokeniser) {
  std::map<const Linear*, std::vector<float>> squares;
  ForwardPass pass(bert, [&](const Linear& linear, std::span<const float> inputs) {
    std::vector<float>& sums = squares.try_emplace(&linear, linear.inputs()).first->second;
    for (size_t at = 0; at < sums.size(); ++at) sums[at] += inputs[at] * inputs[at];
  });
  std::vector<float> vectors(probe_lengths.size() * bert.config.width);
  pass.run(probe_texts(bert.config, tokeniser), /*inner_share=*/0, vectors.data());
  parallel_for(bert.layers.size(), 1, [&](size_t number) {
    Bert::Layer& layer = bert.layers[number];
    for (Linear* linear : {&layer.project, &layer.merge, &layer.widen, &layer.narrow})
      linear->round(reach_of(squares.at(linear)));
  });
}

}  // namespace dyad
