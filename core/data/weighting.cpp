#include "core/data/weighting.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace dyad {

bool holds_counts(const SparseRows& rows) {
  return std::all_of(rows.values.begin(), rows.values.end(),
                     [](float value) { return value == 1 || (value > 1 && value == std::floor(value)); });
}

std::vector<uint32_t> document_frequencies(const SparseRows& rows) {
  std::vector<uint32_t> frequencies(rows.columns);
  for (const uint32_t term : rows.ids) ++frequencies[term];
  return frequencies;
}

double inverse_document_frequency(double documents, double documents_with_term) {
  return std::log((1 + documents) / (1 + documents_with_term)) + 1;
}

Weighting Weighting::fit(Kind kind, const SparseRows& rows) {
  std::vector<float> idf;
  idf.reserve(rows.columns);
  for (const uint32_t frequency : document_frequencies(rows)) {
    idf.push_back(static_cast<float>(inverse_document_frequency(static_cast<double>(rows.size()), frequency)));
  }
  return {kind, std::move(idf)};
}

void Weighting::weigh(Row row, std::span<float> weights) const {
  double squares = 0;
  for (size_t entry = 0; entry < row.size(); ++entry) {
    float weight = row.values[entry];
    // Below 1 the logarithm would turn negative; the two branches meet at 1.
    if (kind_ == Kind::log_tfidf && weight > 1) weight = 1 + std::log(weight);
    if (expects_counts()) weight *= idf_[row.ids[entry]];
    weights[entry] = weight;
    squares += double{weight} * weight;
  }
  if (kind_ == Kind::none || squares == 0) return;
  const double scale = 1 / std::sqrt(squares);
  for (float& weight : weights) weight = static_cast<float>(weight * scale);
}

Row Weighting::apply(Row row, std::vector<float>& storage) const {
  storage.resize(row.size());
  weigh(row, storage);
  return {row.ids, storage};
}

SparseRows Weighting::apply(const SparseRows& rows) const {
  if (kind_ == Kind::none) return rows;
  std::vector<float> weights(rows.values.size());
  parallel_for(rows.size(), 1024,
               [&](size_t row) { weigh(rows[row], std::span(weights).subspan(rows.offsets[row], rows[row].size())); });
  return {rows.offsets, rows.ids, std::move(weights), rows.columns};
}

const char* Weighting::name() const {
  constexpr std::array names = {"none", "unit length", "tfidf of raw counts", "tfidf"};
  return names.at(static_cast<size_t>(kind_));
}

void Weighting::save(ModelWriter& writer) const {
  writer.put_value("weighting.kind", kind_);
  writer.put_array("weighting.idf", idf_);
}

Weighting Weighting::load(const ModelReader& reader, uint32_t term_count) {
  const auto kind = reader.value<Kind>("weighting.kind");
  reader.require(kind <= Kind::log_tfidf, "weighting.kind");
  Weighting weighting(kind, reader.array<float>("weighting.idf"));
  reader.require(weighting.idf_.size() == term_count || (weighting.idf_.empty() && !weighting.expects_counts()),
                 "weighting.idf");
  return weighting;
}

}  // namespace dyad
