#include "core/index/byte_vectors.h"

#include <cmath>
#include <numeric>

#include "core/base/array_builder.h"
#include "core/base/parallel.h"
#include "core/base/prefetch.h"
#include "core/data/number_types.h"
#include "core/index/dense_kernels.h"

namespace dyad {
namespace {

constexpr size_t word_bits = 64;
constexpr float most_steps = 127;
/// No product of two vectors that are shorter overflows. Whitened ones are about as long as the root of their size.
constexpr float greatest_length = 1e12F;

template <class Value>
void take_signs(std::span<const Value> values, uint64_t* signs) {
  std::fill_n(signs, values.size() / word_bits, 0);
  for (size_t at = 0; at < values.size(); ++at) signs[at / word_bits] |= uint64_t{values[at] > 0} << at % word_bits;
}

}  // namespace

size_t ByteVectors::padded(size_t size) { return round_up(size, word_bits); }

ByteVectors::ByteVectors(size_t count, size_t size, const Fill& fill) : padded_(padded(size)) {
  constexpr size_t vectors_a_task = 256;
  ArrayBuilder<int8_t> bytes(count * padded_);
  ArrayBuilder<Scale> scales(count);
  ArrayBuilder<uint64_t> signs(count * padded_ / word_bits);
  PerThread<std::vector<float>> buffers;
  parallel_for(count, vectors_a_task, [&](size_t vector) {
    std::vector<float>& values = buffers.local();
    values.assign(size, 0);
    fill(vector, values);
    const std::span<int8_t> rounded = bytes.span().subspan(vector * padded_, padded_);
    const auto [low, high] = std::ranges::minmax(values);
    const float step = round_to_steps(values, std::max(-low, high) / most_steps, rounded.data());
    const int squares = std::inner_product(rounded.begin(), rounded.end(), rounded.begin(), 0);
    scales[vector] = {step, step * std::sqrt(static_cast<float>(squares))};
    take_signs<int8_t>(rounded, &signs[vector * padded_ / word_bits]);
  });
  bytes_ = std::move(bytes).build();
  scales_ = std::move(scales).build();
  signs_ = std::move(signs).build();
}

float ByteVectors::dot(size_t vector, const float* other) const {
  return scales_[vector].step * kernels::dot_with_bytes(bytes(vector), other);
}

void ByteVectors::add_to(size_t vector, float factor, std::span<float> sum) const {
  const int8_t* values = bytes(vector).data();
  const float step = factor * scales_[vector].step;
  for (size_t at = 0; at < sum.size(); ++at) sum[at] += step * static_cast<float>(values[at]);
}

void ByteVectors::save(ModelWriter& writer, const std::string& name) const {
  writer.put_array(name + ".bytes", bytes_);
  writer.put_array(name + ".scales", scales_);
  writer.put_array(name + ".signs", signs_);
}

ByteVectors ByteVectors::load(const ModelReader& reader, const std::string& name, size_t size) {
  ByteVectors vectors;
  vectors.padded_ = padded(size);
  vectors.scales_ = reader.array<Scale>(name + ".scales");
  vectors.bytes_ = reader.array<int8_t>(name + ".bytes", vectors.count() * vectors.padded_);
  vectors.signs_ = reader.array<uint64_t>(name + ".signs", vectors.bytes_.size() / word_bits);
  const auto is_sane = [](const Scale& scale) {
    return scale.step >= 0 && scale.step < greatest_length && scale.length >= 0 && scale.length < greatest_length;
  };
  reader.require(std::ranges::all_of(vectors.scales_, is_sane), name);
  return vectors;
}

void SignSearch::set_query(std::span<const float> query) {
  signs_.resize(query.size() / word_bits);
  take_signs(query, signs_.data());
}

std::span<const uint32_t> SignSearch::find(const ByteVectors& vectors, size_t begin, size_t end, size_t most) {
  found_.resize(std::min(most, end - begin));
  if (found_.size() == end - begin) {
    std::iota(found_.begin(), found_.end(), begin);
  } else {
    agreements_.resize(end - begin);
    kernels::count_agreements(signs_, &vectors.signs_[begin * signs_.size()], agreements_);
    std::ranges::transform(selector_.select(agreements_, most), found_.begin(),
                           [&](const Scored& near) { return begin + near.label; });
    // They lie far apart, and the caller is about to read them all.
    for (const uint32_t vector : found_) prefetch(vectors.bytes(vector));
  }
  return found_;
}

}  // namespace dyad
