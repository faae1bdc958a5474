#include "core/encoder/first_projection.h"

#include <algorithm>
#include <numeric>

namespace dyad {
namespace {

/// Before they could hold more values than this, the rows are all forgotten. It has room for the common words.
constexpr size_t most_values = size_t{4} << 20;

}  // namespace

FirstProjection::FirstProjection(const Bert& bert)
    : bert_(bert), linear_(bert.layers[0].project), input_(linear_.inputs()) {}

void FirstProjection::read_input(uint32_t key) {
  if (key == key_of_biases()) {
    std::ranges::copy(bert_.first.biases, input_.begin());
    return;
  }
  if (key < key_of_biases()) {
    bert_.of_token.read_row(key, input_);
  } else {
    bert_.read_position(key - key_of_position(0), input_);
  }
  const size_t width = bert_.config.width;
  const float mean = std::reduce(input_.data(), input_.data() + width) / static_cast<float>(width);
  for (size_t at = 0; at < width; ++at) input_[at] = (input_[at] - mean) * bert_.first.gains[at];
}

void FirstProjection::prepare(std::span<const Tokens> texts, Product& product) {
  const size_t size = linear_.outputs();
  size_t most_keys = place_of_key_.size() + 1;
  for (const Tokens& text : texts) most_keys += 2 * text.size();
  if (most_keys * size > most_values) place_of_key_.clear();
  const size_t known = place_of_key_.size();
  std::vector<uint32_t> missing;
  const auto need = [&](uint32_t key) {
    if (place_of_key_.try_emplace(key, known + missing.size()).second) missing.push_back(key);
  };
  need(key_of_biases());
  for (const Tokens& text : texts) {
    for (size_t position = 0; position < text.size(); ++position) {
      need(text[position]);
      need(key_of_position(position));
    }
  }
  rows_.reserve(most_values);
  rows_.resize(std::max(rows_.size(), place_of_key_.size() * size));
  for_each_tile(missing.size(), [&](size_t first, size_t count) {
    for (size_t at = 0; at < count; ++at) {
      read_input(missing[first + at]);
      product.put(linear_, at, input_.data());
    }
    product.multiply(linear_, count);
    for (size_t at = 0; at < count; ++at) {
      float* row = &rows_[(known + first + at) * size];
      product.get(linear_, at, row);
      if (missing[first + at] != key_of_biases())
        std::transform(row, row + size, linear_.biases().begin(), row, std::minus());
    }
  });
}

void FirstProjection::project(uint32_t token, size_t position, float per_deviation, float* outputs) const {
  kernels::scale_sum(row_of(token), row_of(key_of_position(position)), per_deviation, row_of(key_of_biases()),
                     {outputs, linear_.outputs()});
}

}  // namespace dyad
