#pragma once

#include <span>
#include <string_view>

#include "core/data/dataset.h"
#include "core/data/string_table.h"

namespace dyad {

/// One row of a batch, without its labels. What the batch lacks is empty.
struct Document {
  Row terms;
  std::string_view text = {};
  std::span<const float> vector = {};
  uint32_t unknown_terms = 0;
  /// See DenseRows.
  bool vector_follows_text = false;

  /// The vector, if it can tell this row from another of the same text.
  std::span<const float> given_vector() const { return vector_follows_text ? std::span<const float>() : vector; }
};

/// The largest encoders give as many. Whitening takes time in the cube of this.
inline constexpr size_t most_vector_size = 4096;

void require_vector_size(size_t size);

/// One vector a row. A vector of zeros stands for none.
struct DenseRows {
  Array<float> values;
  size_t columns = 0;
  /// An encoder made them of the rows' texts.
  bool follow_text = false;

  size_t size() const { return columns == 0 ? 0 : values.size() / columns; }
  bool are_given() const { return columns > 0 && !follow_text; }
  std::span<const float> operator[](size_t row) const { return values.span().subspan(row * columns, columns); }
  /// The row no_id is all zeros.
  DenseRows select(std::span<const uint32_t> rows) const;
};

bool is_zeros(std::span<const float> vector);

/// Equal for equal values, whatever the sign of a zero.
uint64_t hash_of_vector(std::span<const float> vector);

/// Leaves zeros as they are.
void scale_to_unit_length(std::span<float> vector);

/// Rows on their way to a method. Each part after the terms is empty, or has an item for every row. Copies share them.
struct Batch {
  SparseRows terms;
  LabelSets labels = {};
  /// How much each row counts in training. Without them, each counts once.
  Array<float> weights = {};
  StringTable texts = {};
  DenseRows vectors = {};
  /// How many terms each row has lost because the vocabulary lacks them.
  Array<uint32_t> unknown_terms = {};

  static Batch of(const Dataset& data) { return {data.rows, data.label_sets()}; }

  size_t size() const { return terms.size(); }
  Document operator[](size_t row) const {
    return {terms[row], texts.size() == 0 ? "" : texts[row], vectors[row],
            unknown_terms.empty() ? 0 : unknown_terms[row], vectors.follow_text};
  }

  /// Each row once for each of its labels, as a method that knows one label a row takes them.
  Dataset flattened(uint32_t class_count) const;
  /// That, or else each row once with all its labels.
  Dataset dataset(uint32_t class_count, bool keeps_sets) const;
  /// What the row `row` of flattened() is a copy of.
  Document document_of_label(size_t row) const { return (*this)[labels.row_of(row)]; }

  Batch select(std::span<const uint32_t> rows) const;

  /// Throws unless every part fits the number of rows, the weights are positive and all numbers are finite.
  void validate() const;
};

}  // namespace dyad
