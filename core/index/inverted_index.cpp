#include "core/index/inverted_index.h"

#include <algorithm>
#include <cmath>

#include "core/base/prefetch.h"
#include "core/data/dataset.h"

namespace dyad {
namespace {

/// A term is dense if one class in this many has it. A dense row then takes at most three times the bytes of its
/// postings.
constexpr size_t dense_share = 6;

/// Calls `visit(term, label, weight)` for every entry. One thread sees all of a term's classes, in order.
template <class Visit>
void for_each_weight(const ClassVectors& vectors, const Visit& visit) {
  PerThread<std::vector<float>> buffers;
  split_by_columns(vectors.pattern, [&](size_t label, size_t begin, size_t end) {
    std::vector<float>& weights = buffers.local();
    weights.resize(end - begin);
    vectors.weigh(label, begin, weights);
    for (size_t at = begin; at < end; ++at)
      visit(vectors.pattern.ids[at], static_cast<uint32_t>(label), weights[at - begin]);
  });
}

}  // namespace

InvertedIndex::InvertedIndex(const SparseRows& class_vectors)
    : InvertedIndex({class_vectors.pattern(),
                     [&](uint32_t /*label*/, size_t first, std::span<float> weights) {
                       std::copy_n(class_vectors.values.data() + first, weights.size(), weights.begin());
                     }},
                    0) {}

InvertedIndex::InvertedIndex(const ClassVectors& vectors, float error) : error_(error) {
  build(vectors.pattern.columns, vectors.pattern.offsets.size() - 1,
        [&](const auto& visit) { for_each_weight(vectors, visit); });
}

InvertedIndex InvertedIndex::of_postings(const SparseRows& postings) {
  constexpr size_t terms_a_piece = 4096;
  InvertedIndex index;
  index.build(postings.size(), postings.columns, [&](const auto& visit) {
    parallel_for(postings.size(), terms_a_piece, [&](size_t term) {
      const Row row = postings[term];
      for (size_t entry = 0; entry < row.size(); ++entry) visit(term, row.ids[entry], row.values[entry]);
    });
  });
  return index;
}

/// `for_each(visit)` does as for_each_weight does.
template <class ForEachWeight>
void InvertedIndex::build(uint32_t terms, uint32_t classes, const ForEachWeight& for_each) {
  const bool is_pruned = error_ > 0;
  const size_t stride = is_pruned ? CoarseRows::stride_for(classes) : kernels::padded(classes);
  std::vector<CoarseRows::Summary> summaries(terms);
  for_each([&](uint32_t term, uint32_t /*label*/, float weight) { summaries[term].add(weight); });

  std::vector<uint32_t> dense_row_of(summaries.size(), no_id);
  std::vector<uint64_t> offsets(summaries.size() + 1);
  std::vector<CoarseRows::Scale> scales;
  for (size_t term = 0; term < summaries.size(); ++term) {
    const bool is_dense = summaries[term].classes * (is_pruned ? CoarseRows::common_share : dense_share) >= stride;
    offsets[term + 1] = offsets[term] + (is_dense ? 0 : summaries[term].classes);
    if (!is_dense) continue;
    dense_row_of[term] = scales.size();
    scales.push_back(summaries[term].scale(classes));
  }

  ArrayBuilder<float> dense(is_pruned ? 0 : scales.size() * stride);
  ArrayBuilder<uint16_t> pairs(is_pruned ? scales.size() * stride / 2 : 0);
  ArrayBuilder<uint32_t> ids(offsets.back());
  ArrayBuilder<float> weights(offsets.back());
  std::vector<uint64_t> next(offsets);
  for_each([&](uint32_t term, uint32_t label, float weight) {
    const size_t row = dense_row_of[term];
    if (row == no_id) {
      ids[next[term]] = label;
      weights[next[term]++] = weight;
    } else if (is_pruned) {
      CoarseRows::set({&pairs[row * stride / 2], stride / 2}, label, weight, scales[row].step);
    } else {
      dense[row * stride + label] = weight;
    }
  });
  postings_ = {std::move(offsets), std::move(ids).build(), std::move(weights).build(), classes};
  dense_row_of_ = std::move(dense_row_of);
  dense_ = std::move(dense).build();
  if (is_pruned) coarse_ = {std::move(scales), std::move(pairs).build()};
}

void InvertedIndex::start_with_dense_rows(Row query, SearchScratch& scratch) const {
  const bool is_pruned = error_ > 0;
  const size_t stride = is_pruned ? CoarseRows::stride_for(class_count()) : kernels::padded(class_count());
  scratch.scores.resize(stride);
  scratch.dense_rows.clear();
  scratch.coarse.uses.clear();
  scratch.coarse.skipped.clear();
  for (uint32_t entry = 0; entry < query.size(); ++entry) {
    const uint32_t row = dense_row_of_[query.ids[entry]];
    if (row != no_id && is_pruned) scratch.coarse.uses.push_back({row, entry, query.values[entry]});
    if (row != no_id && !is_pruned) scratch.dense_rows.push_back({&dense_[row * stride], query.values[entry]});
  }
  if (is_pruned) {
    coarse_.leave_out(error_, scratch.coarse);
    coarse_.sum(scratch.coarse, scratch.scores);
  } else {
    kernels::sum_rows(scratch.dense_rows, scratch.scores);
  }
  scratch.postings += (scratch.coarse.uses.size() + scratch.dense_rows.size()) * class_count();
  scratch.bytes += (scratch.coarse.uses.size() + scratch.dense_rows.size() * sizeof(float)) * stride;
}

std::span<float> InvertedIndex::score_all(Row query, SearchScratch& scratch) const {
  for (const uint32_t term : query.ids) {
    prefetch_line(postings_.ids.data() + postings_.offsets[term]);
    prefetch_line(postings_.values.data() + postings_.offsets[term]);
  }
  start_with_dense_rows(query, scratch);
  float* scores = scratch.scores.data();
  for (size_t entry = 0; entry < query.size(); ++entry) {
    const Row postings = postings_[query.ids[entry]];
    const float weight = query.values[entry];
#pragma GCC unroll 4
    for (size_t at = 0; at < postings.size(); ++at) scores[postings.ids[at]] += weight * postings.values[at];
    scratch.postings += postings.size();
    scratch.bytes += postings.size() * (sizeof(uint32_t) + sizeof(float));
  }
  return {scores, class_count()};
}

float InvertedIndex::weight(uint32_t term, uint32_t label) const {
  if (const uint32_t row = dense_row_of_[term]; row != no_id) {
    return error_ > 0 ? coarse_.weight(row, label) : dense_[row * kernels::padded(class_count()) + label];
  }
  const Row postings = postings_[term];
  const auto found = std::lower_bound(postings.ids.begin(), postings.ids.end(), label);
  return found != postings.ids.end() && *found == label ? postings.values[found - postings.ids.begin()] : 0;
}

std::vector<double> InvertedIndex::squared_lengths() const {
  std::vector<double> sums(class_count());
  for (size_t at = 0; at < postings_.ids.size(); ++at) sums[postings_.ids[at]] += std::pow(postings_.values[at], 2);
  for (uint32_t term = 0; term < dense_row_of_.size(); ++term) {
    for (uint32_t label = 0; label < sums.size() && dense_row_of_[term] != no_id; ++label)
      sums[label] += std::pow(weight(term, label), 2);
  }
  return sums;
}

void InvertedIndex::save(ModelWriter& writer, const std::string& name) const {
  postings_.save(writer, name + ".postings");
  writer.put_array(name + ".dense_row_of", dense_row_of_);
  writer.put_value(name + ".error", error_);
  writer.put_array(name + ".dense", dense_);
  coarse_.save(writer, name + ".coarse");
}

InvertedIndex InvertedIndex::load(const ModelReader& reader, const std::string& name, uint32_t terms,
                                  uint32_t classes) {
  InvertedIndex index;
  index.postings_ = SparseRows::load(reader, name + ".postings", terms, classes);
  index.dense_row_of_ = reader.array<uint32_t>(name + ".dense_row_of", terms);
  index.error_ = reader.value<float>(name + ".error");
  index.dense_ = reader.array<float>(name + ".dense");
  index.coarse_ = CoarseRows::load(reader, name + ".coarse", classes);
  const size_t dense_rows = index.error_ > 0 ? index.coarse_.size() : index.dense_.size() / kernels::padded(classes);
  reader.require(std::all_of(index.dense_row_of_.begin(), index.dense_row_of_.end(),
                             [&](uint32_t row) { return row == no_id || row < dense_rows; }),
                 name);
  return index;
}

}  // namespace dyad
