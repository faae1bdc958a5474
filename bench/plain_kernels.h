#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <vector>

#include "core/index/dense_kernels.h"
#include "core/index/kernels.h"
#include "core/index/posting_kernels.h"
#include "core/index/rounded_terms.h"
#include "core/reduction/dyad/network_kernels.h"

// The scalar twin of each SIMD kernel. The tests hold the two equal, and the benchmarks time them side by side.
namespace dyad::plain {

inline void sum_rows(std::span<const kernels::ScaledRow> rows, std::span<float> scores) {
  for (size_t at = 0; at < scores.size(); ++at) {
    scores[at] = 0;
    for (const kernels::ScaledRow& row : rows) scores[at] += row.values[at] * row.scale;
  }
}

inline void sum_byte_rows(std::span<const kernels::ByteRow> rows, std::span<uint16_t> sums) {
  const size_t half = sums.size() / 2;
  for (size_t at = 0; at < sums.size(); ++at) {
    sums[at] = 0;
    for (const kernels::ByteRow& row : rows)
      sums[at] += (at < half ? row.pairs[at] % 256 : row.pairs[at - half] / 256) * row.factor / 256;
  }
}

inline void scale_sums(std::span<const uint16_t> sums, float scale, float* scores) {
  for (const uint16_t sum : sums) *scores++ = static_cast<float>(sum) * scale;
}

inline void fold_maxima(std::span<const uint16_t> sums, uint16_t* maxima) {
  using kernels::fold, kernels::fold_width;
  std::fill_n(maxima, sums.size() / fold, 0);
  for (size_t at = 0; at < sums.size(); ++at) {
    uint16_t& greatest = maxima[at / (fold * fold_width) * fold_width + at % fold_width];
    greatest = std::max(greatest, sums[at]);
  }
}

inline size_t match_bits(std::span<const uint64_t> bitmap, std::span<const uint32_t> sought, uint32_t* /*ranks*/,
                         Match* matches) {
  const auto is_set = [&](uint32_t bit) { return (bitmap[bit / 64] >> bit % 64 & 1) != 0; };
  size_t count = 0;
  uint32_t rank = 0;
  for (uint32_t place = 0, bit = 0; place < sought.size(); ++place) {
    for (; bit < sought[place]; ++bit) rank += is_set(bit) ? 1 : 0;
    if (is_set(bit)) matches[count++] = {place, rank};
  }
  return count;
}

inline void group_maxima(std::span<const float> scores, std::span<float> maxima) {
  for (size_t group = 0; group < maxima.size(); ++group) {
    maxima[group] = scores[group];
    for (size_t at = group; at < scores.size(); at += maxima.size())
      maxima[group] = std::max(maxima[group], scores[at]);
  }
}

inline float nth_greatest(std::span<const float> values, size_t count) {
  std::vector<float> order(values.begin(), values.end());
  std::nth_element(order.data(), &order[count - 1], order.data() + order.size(), std::greater());
  return order[count - 1];
}

inline void sort_few(std::span<const uint64_t> keys, uint64_t* sorted) {
  std::sort(sorted, std::copy(keys.begin(), keys.end(), sorted));
}

inline void find_places(std::span<const uint32_t> sought, std::span<const uint32_t> ids, uint32_t* places) {
  for (const uint32_t id : sought) *places++ = std::upper_bound(ids.begin() + 1, ids.end(), id) - ids.begin() - 1;
}

inline size_t find_postings(const PackedNumbers& postings, std::span<const kernels::PostingList> lists,
                            kernels::WantedClasses wanted, uint32_t* found_lists, uint32_t* found_places) {
  size_t count = 0;
  for (uint32_t list = 0; list < lists.size(); ++list) {
    for (uint32_t place = 0; place < lists[list].size; ++place) {
      if (wanted.is_wanted[postings[lists[list].first + place] >> rounding::level_bits] == 0) continue;
      found_lists[count] = list;
      found_places[count++] = place;
    }
  }
  return count;
}

template <class Value>
float dot(std::span<const Value> left, const float* right) {
  float sum = 0;
  for (const Value value : left) sum += static_cast<float>(value) * *right++;
  return sum;
}

inline void count_agreements(std::span<const uint64_t> query, const uint64_t* signs, std::span<float> counts) {
  for (float& count : counts) {
    count = 0;
    for (const uint64_t word : query) count += static_cast<float>(std::popcount(~(word ^ *signs++)));
  }
}

inline size_t collect_at_least(std::span<const float> scores, float threshold, size_t ties, uint32_t* places) {
  size_t count = 0;
  for (uint32_t at = 0; at < scores.size(); ++at) {
    const bool is_tie = scores[at] == threshold && ties > 0;
    ties -= is_tie ? 1 : 0;
    if (is_tie || scores[at] > threshold) places[count++] = at;
  }
  return count;
}

inline void add_product(const kernels::Strided& left, const float* right, size_t width, float* sums) {
  for (size_t row = 0; row < left.rows; ++row) {
    for (size_t column = 0; column < width; ++column) {
      float sum = 0;
      for (size_t inner = 0; inner < left.columns; ++inner)
        sum += left.values[row * left.row_stride + inner * left.column_stride] * right[inner * width + column];
      sums[row * width + column] += sum;
    }
  }
}

template <class Value>
void sum_vectors(std::span<const uint32_t> rows, const float* weights, const Value* vectors, std::span<float, 64> sum) {
  for (size_t at = 0; at < sum.size(); ++at) {
    for (size_t entry = 0; entry < rows.size(); ++entry)
      sum[at] += weights[entry] * vectors[rows[entry] * sum.size() + at];
  }
}

inline void scale_byte_vectors(std::span<const uint32_t> rows, const float* scales, const int8_t* vectors,
                               float* scaled) {
  for (const size_t row : rows) {
    for (size_t at = 0; at < 64; ++at) *scaled++ = scales[row] * static_cast<float>(vectors[row * 64 + at]);
  }
}

inline void activate_and_score(float* hidden, std::span<const float> weights, std::span<float> scores) {
  for (float& score : scores) {
    score = 0;
    for (const float weight : weights) {
      *hidden = std::max(*hidden, 0.0F);
      score += *hidden++ * weight;
    }
  }
}

inline void back_propagate(float* hidden, std::span<const float> weights, std::span<const float> errors,
                           float* weight_gradient) {
  for (const float error : errors) {
    for (size_t unit = 0; unit < weights.size(); ++unit, ++hidden) {
      weight_gradient[unit] += error * *hidden;
      *hidden = *hidden > 0 ? error * weights[unit] : 0;
    }
  }
}

inline void squash(std::span<float> values) {
  for (float& value : values) value = std::copysign(std::log1p(std::abs(value)), value);
}

}  // namespace dyad::plain
