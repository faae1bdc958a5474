#include "core/reduction/dyad/evidence/topics/topic_table.h"

#include <cmath>

#include "core/base/array_builder.h"
#include "core/base/parallel.h"
#include "core/base/prefetch.h"
#include "core/reduction/dyad/network_kernels.h"

namespace dyad {

TopicTable::TopicTable(std::vector<TopicVector> vectors, bool rounds) {
  if (!rounds) {
    exact_ = std::move(vectors);
    return;
  }
  constexpr size_t rows_a_piece = 4096;
  ArrayBuilder<std::array<int8_t, topic_width>> bytes(vectors.size());
  std::vector<float> steps(vectors.size());
  parallel_for(vectors.size(), rows_a_piece, [&](size_t row) {
    float greatest = 0;
    for (const float value : vectors[row]) greatest = std::max(greatest, std::abs(value));
    steps[row] = greatest / INT8_MAX;
    if (!std::isnormal(steps[row])) return;
    std::ranges::transform(vectors[row], bytes[row].begin(),
                           [&](float value) { return std::lrint(value / steps[row]); });
  });
  bytes_ = std::move(bytes).build();
  steps_ = std::move(steps);
}

void TopicTable::prefetch(size_t row) const {
  if (!is_rounded()) return dyad::prefetch<float>(exact_[row]);
  prefetch_line(&bytes_[row]);
  prefetch_line(&steps_[row]);
}

TopicVector TopicTable::operator[](size_t row) const {
  TopicVector vector;
  copy(std::array{static_cast<uint32_t>(row)}, {&vector, 1});
  return vector;
}

void TopicTable::copy(std::span<const uint32_t> rows, std::span<TopicVector> vectors) const {
  if (rows.empty()) return;
  if (is_rounded()) return kernels::scale_byte_vectors(rows, steps_.data(), bytes_[0].data(), vectors[0].data());
  std::ranges::transform(rows, vectors.begin(), [&](uint32_t row) { return exact_[row]; });
}

void TopicTable::add_to(TopicVector& sum, std::span<const uint32_t> rows, std::span<float> weights) const {
  if (rows.empty()) return;
  if (!is_rounded()) return kernels::sum_vectors(rows, weights.data(), exact_[0].data(), sum);
  for (size_t entry = 0; entry < rows.size(); ++entry) weights[entry] *= steps_[rows[entry]];
  kernels::sum_byte_vectors(rows, weights.data(), bytes_[0].data(), sum);
}

void TopicTable::save(ModelWriter& writer, const std::string& name) const {
  if (!is_rounded()) return writer.put_array(name, exact_);
  writer.put_array(name + ".bytes", bytes_);
  writer.put_array(name + ".steps", steps_);
}

TopicTable TopicTable::load(const ModelReader& reader, const std::string& name) {
  TopicTable table;
  if (reader.has(name)) {
    table.exact_ = reader.array<TopicVector>(name);
    return table;
  }
  table.bytes_ = reader.array<std::array<int8_t, topic_width>>(name + ".bytes");
  table.steps_ = reader.array<float>(name + ".steps", table.bytes_.size());
  return table;
}

}  // namespace dyad
