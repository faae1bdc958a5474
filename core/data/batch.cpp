#include "core/data/batch.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/base/error.h"
#include "core/base/hash.h"
#include "core/base/strings.h"
#include "core/data/number_types.h"

namespace dyad {

void require_vector_size(size_t size) {
  if (size == 0 || size > most_vector_size)
    fail("a vector must have from 1 to {} values, and not {}", most_vector_size, size);
}

DenseRows DenseRows::select(std::span<const uint32_t> rows) const {
  if (columns == 0) return {};
  std::vector<float> chosen(rows.size() * columns);
  for (size_t place = 0; place < rows.size(); ++place) {
    if (rows[place] != no_id) std::ranges::copy((*this)[rows[place]], &chosen[place * columns]);
  }
  return {std::move(chosen), columns, follow_text};
}

bool is_zeros(std::span<const float> vector) {
  return std::ranges::all_of(vector, [](float value) { return value == 0; });
}

uint64_t hash_of_vector(std::span<const float> vector) {
  std::vector<float> plain(vector.begin(), vector.end());
  for (float& value : plain) value += 0.0F;
  return hash_items<float>(plain);
}

void scale_to_unit_length(std::span<float> vector) {
  double squares = 0;
  for (const float value : vector) squares += double{value} * value;
  const double scale = squares > 0 ? 1 / std::sqrt(squares) : 0;
  for (float& value : vector) value = static_cast<float>(value * scale);
}

Dataset Batch::flattened(uint32_t class_count) const {
  if (labels.offsets.empty()) return {terms, labels.ids, class_count};
  std::vector<uint32_t> copied;
  for (uint32_t row = 0; row < size(); ++row) copied.insert(copied.end(), labels[row].size(), row);
  return {select_rows(terms, copied), labels.ids, class_count};
}

Dataset Batch::dataset(uint32_t class_count, bool keeps_sets) const {
  if (!keeps_sets) return flattened(class_count);
  if (!labels.offsets.empty()) return {terms, labels.ids, class_count, labels.offsets};
  std::vector<uint64_t> offsets(labels.size() + 1);
  std::iota(offsets.begin(), offsets.end(), 0);
  return {terms, labels.ids, class_count, std::move(offsets)};
}

Batch Batch::select(std::span<const uint32_t> rows) const {
  std::vector<uint32_t> label_ids;
  std::vector<uint64_t> label_offsets = {0};
  std::vector<float> chosen_weights;
  std::vector<uint32_t> unknown;
  for (const uint32_t row : rows) {
    if (labels.size() > 0) label_ids.insert(label_ids.end(), labels[row].begin(), labels[row].end());
    label_offsets.push_back(label_ids.size());
    if (!weights.empty()) chosen_weights.push_back(weights[row]);
    if (!unknown_terms.empty()) unknown.push_back(unknown_terms[row]);
  }
  if (labels.offsets.empty()) label_offsets.clear();
  return {select_rows(terms, rows),  {std::move(label_ids), std::move(label_offsets)},
          std::move(chosen_weights), texts.size() > 0 ? texts.select(rows) : StringTable(),
          vectors.select(rows),      std::move(unknown)};
}

void Batch::validate() const {
  const auto require_one_a_row = [&](size_t count, std::string_view noun) {
    if (count != 0 && count != size()) fail("there are {} but {}", count_of(size(), "row"), count_of(count, noun));
  };
  require_one_a_row(labels.size(), "label");
  require_one_a_row(weights.size(), "weight");
  require_one_a_row(texts.size(), "text");
  require_one_a_row(unknown_terms.size(), "count");
  const std::span<const uint64_t> offsets = labels.offsets.span();
  if (!offsets.empty() && (offsets.size() != size() + 1 || offsets.front() != 0 ||
                           offsets.back() != labels.ids.size() || !std::ranges::is_sorted(offsets)))
    fail("the label sets are malformed");
  if (vectors.values.size() != size() * vectors.columns)
    fail("the vectors are not one a row: there are {} and {}", count_of(size(), "row"),
         count_of(vectors.size(), "vector"));
  if (!std::ranges::all_of(weights, [](float weight) { return weight > 0 && std::isfinite(weight); }))
    fail("a weight is not a positive number");
  if (vectors.columns > 0) require_vector_size(vectors.columns);
  if (!are_finite(vectors.values.span())) fail("a vector holds a value that is not finite");
}

}  // namespace dyad
