#include "core/data/weighting.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace dyad {
namespace {

/// Below 1 the logarithm would turn negative; the two branches meet at 1.
float dampened(float count) { return count > 1 ? 1 + std::log(count) : count; }

}  // namespace

bool holds_counts(const SparseRows& rows) {
  // From 2^23 on every float is whole, so the addition rounds. With no early exit the loop vectorises.
  uint32_t others = 0;
  for (const float value : rows.values)
    others |= static_cast<uint32_t>(!(value >= 1)) |
              (static_cast<uint32_t>(value < 0x1p23F) & static_cast<uint32_t>((value + 0x1p23F) - 0x1p23F != value));
  return others == 0;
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
  // Whether a count is above 1 is a branch that the processor cannot foresee, so small counts are looked up.
  static const std::array<float, 32> small_counts = [] {
    std::array<float, 32> table{};
    for (size_t count = 0; count < table.size(); ++count) table[count] = dampened(static_cast<float>(count));
    return table;
  }();
  // A loop of its own lets many of these cache misses overlap.
  for (size_t entry = 0; entry < row.size() && expects_counts(); ++entry) weights[entry] = idf_[row.ids[entry]];
  double squares = 0;
  for (size_t entry = 0; entry < row.size(); ++entry) {
    float weight = row.values[entry];
    if (kind_ == Kind::log_tfidf) {
      const int whole = weight >= 0 && weight < small_counts.size() ? static_cast<int>(weight) : 0;
      weight = static_cast<float>(whole) == weight ? small_counts[whole] : dampened(weight);
    }
    if (expects_counts()) weight *= weights[entry];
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

void Weighting::save(ModelWriter& writer, const std::string& section) const {
  writer.put_value(section + ".kind", kind_);
  writer.put_array(section + ".idf", idf_);
}

Weighting Weighting::load(const ModelReader& reader, uint32_t term_count, const std::string& section) {
  const auto kind = reader.value<Kind>(section + ".kind");
  reader.require(kind <= Kind::log_tfidf, section + ".kind");
  Weighting weighting(kind, reader.array<float>(section + ".idf"));
  reader.require(weighting.idf_.size() == term_count || (weighting.idf_.empty() && !weighting.expects_counts()),
                 section + ".idf");
  return weighting;
}

}  // namespace dyad
