#include "core/index/inverted_index.h"

#include <algorithm>

#include "core/data/dataset.h"
#include "core/data/weighting.h"

namespace dyad {
namespace {

/// At this share a dense row takes at most three times the bytes of the postings that it replaces.
constexpr size_t dense_share = 6;

}  // namespace

InvertedIndex::InvertedIndex(const SparseRows& class_vectors) {
  const auto classes = static_cast<uint32_t>(class_vectors.size());
  const size_t stride = kernels::padded(classes);
  const std::vector<uint32_t> lengths = document_frequencies(class_vectors);
  std::vector<uint32_t> dense_row_of(lengths.size(), no_id);
  std::vector<uint64_t> offsets(lengths.size() + 1);
  uint32_t dense_rows = 0;
  for (size_t term = 0; term < lengths.size(); ++term) {
    if (lengths[term] * dense_share >= stride) dense_row_of[term] = dense_rows++;
    offsets[term + 1] = offsets[term] + (dense_row_of[term] == no_id ? lengths[term] : 0);
  }

  std::vector<float> dense(dense_rows * stride);
  std::vector<uint32_t> ids(offsets.back());
  std::vector<float> weights(offsets.back());
  std::vector<uint64_t> next(offsets);
  for (uint32_t label = 0; label < classes; ++label) {
    const Row row = class_vectors[label];
    for (size_t entry = 0; entry < row.size(); ++entry) {
      const uint32_t term = row.ids[entry];
      if (dense_row_of[term] != no_id) {
        dense[dense_row_of[term] * stride + label] = row.values[entry];
      } else {
        ids[next[term]] = label;
        weights[next[term]++] = row.values[entry];
      }
    }
  }
  postings_ = {std::move(offsets), std::move(ids), std::move(weights), classes};
  dense_row_of_ = std::move(dense_row_of);
  dense_ = std::move(dense);
}

std::span<float> InvertedIndex::score_all(Row query, SearchScratch& scratch) const {
  const size_t stride = kernels::padded(class_count());
  scratch.scores.resize(stride);
  scratch.dense_rows.clear();
  for (size_t entry = 0; entry < query.size(); ++entry) {
    const uint32_t row = dense_row_of_[query.ids[entry]];
    if (row != no_id) scratch.dense_rows.push_back({&dense_[row * stride], query.values[entry]});
  }
  kernels::sum_rows(scratch.dense_rows, scratch.scores);

  float* scores = scratch.scores.data();
  for (size_t entry = 0; entry < query.size(); ++entry) {
    const Row postings = postings_[query.ids[entry]];
    const float weight = query.values[entry];
    for (size_t at = 0; at < postings.size(); ++at) scores[postings.ids[at]] += weight * postings.values[at];
  }
  return {scores, class_count()};
}

float InvertedIndex::weight(uint32_t term, uint32_t label) const {
  if (dense_row_of_[term] != no_id) return dense_[dense_row_of_[term] * kernels::padded(class_count()) + label];
  const Row postings = postings_[term];
  const auto found = std::lower_bound(postings.ids.begin(), postings.ids.end(), label);
  return found != postings.ids.end() && *found == label ? postings.values[found - postings.ids.begin()] : 0;
}

void InvertedIndex::save(ModelWriter& writer, const std::string& name) const {
  postings_.save(writer, name + ".postings");
  writer.put_array(name + ".dense_row_of", dense_row_of_);
  writer.put_array(name + ".dense", dense_);
}

InvertedIndex InvertedIndex::load(const ModelReader& reader, const std::string& name, uint32_t terms,
                                  uint32_t classes) {
  InvertedIndex index;
  index.postings_ = SparseRows::load(reader, name + ".postings", terms, classes);
  index.dense_row_of_ = reader.array<uint32_t>(name + ".dense_row_of", terms);
  index.dense_ = reader.array<float>(name + ".dense");
  const size_t dense_rows = index.dense_.size() / kernels::padded(classes);
  reader.require(std::all_of(index.dense_row_of_.begin(), index.dense_row_of_.end(),
                             [&](uint32_t row) { return row == no_id || row < dense_rows; }),
                 name);
  return index;
}

}  // namespace dyad
