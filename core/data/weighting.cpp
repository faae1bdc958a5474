#include "core/data/weighting.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

namespace dyad {
namespace {

/// Below 1 the logarithm would turn negative; the two branches meet at 1.
float dampened(float count) { return count > 1 ? 1 + std::log(count) : count; }

// Whether a count is above 1 is a branch that the processor cannot foresee, so small counts are looked up.
void dampen(std::span<const float> counts, std::span<float> weights) {
  constexpr uint32_t small_counts = 256;
  static const std::array<float, small_counts> of_small = [] {
    std::array<float, small_counts> table{};
    for (size_t count = 0; count < table.size(); ++count) table[count] = dampened(static_cast<float>(count));
    return table;
  }();
  // Adding 2^23 puts a small whole number in the lowest bits.
  const auto whole_of = [](float count) { return std::bit_cast<uint32_t>(count + 0x1p23F) % small_counts; };
  // With no early exit the loop vectorises.
  uint32_t others = 0;
  for (const float count : counts)
    others |=
        std::bit_cast<uint32_t>(static_cast<float>(static_cast<int>(whole_of(count)))) ^ std::bit_cast<uint32_t>(count);
  for (size_t entry = 0; entry < counts.size(); ++entry) weights[entry] = of_small[whole_of(counts[entry])];
  for (size_t entry = 0; others != 0 && entry < counts.size(); ++entry) {
    if (static_cast<float>(whole_of(counts[entry])) != counts[entry]) weights[entry] = dampened(counts[entry]);
  }
}

/// In several parts, which the compiler may add at once.
double sum_of_squares(std::span<const float> values) {
  std::array<double, 4> parts{};
  for (; values.size() >= parts.size(); values = values.subspan(parts.size())) {
    for (size_t part = 0; part < parts.size(); ++part) parts[part] += double{values[part]} * values[part];
  }
  for (const double value : values) parts[0] += value * value;
  return std::accumulate(parts.begin(), parts.end(), 0.0);
}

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
  std::vector<uint32_t> frequencies = large_vector<uint32_t>(rows.columns);
  for (const uint32_t term : rows.ids) ++frequencies[term];
  return frequencies;
}

double inverse_document_frequency(double documents, double documents_with_term) {
  return std::log((1 + documents) / (1 + documents_with_term)) + 1;
}

Weighting Weighting::fit(Kind kind, const SparseRows& rows) {
  std::vector<float> idf = large_vector<float>(rows.columns);
  // Few terms have a frequency of their own. No idf is 0.
  std::vector<float> of_frequency(rows.size() + 1);
  std::ranges::transform(document_frequencies(rows), idf.begin(), [&](uint32_t frequency) {
    float& known = of_frequency[frequency];
    if (known == 0) known = static_cast<float>(inverse_document_frequency(static_cast<double>(rows.size()), frequency));
    return known;
  });
  return {kind, std::move(idf)};
}

void Weighting::weigh(Row row, std::span<float> weights) const {
  if (kind_ == Kind::log_tfidf) {
    dampen(row.values, weights);
  } else {
    std::ranges::copy(row.values, weights.begin());
  }
  if (kind_ == Kind::none) return;
  if (expects_counts()) {
    const float* idf = idf_.data();
    for (size_t entry = 0; entry < row.size(); ++entry) weights[entry] *= idf[row.ids[entry]];
  }
  const double squares = sum_of_squares(weights);
  if (squares == 0) return;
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
