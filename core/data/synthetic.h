#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/data/dataset.h"

namespace dyad {

struct Shape {
  uint32_t classes;
  uint64_t rows;
  uint64_t test_rows;
  uint32_t terms;
  /// The mean number of distinct terms in a row.
  uint32_t row_terms;

  /// The shape of one of the five sets of Joshi et al. An unknown name throws.
  static Shape preset(std::string_view name);
  /// With this share of the classes, rows and terms.
  Shape scaled(double share) const;
};

/// Long-tailed counts, for measuring time and memory. A row mixes words that all classes use, words of its group of
/// related classes, and words of its class, each by Zipf's law; so are the class sizes. A row depends only on the
/// seed and its number. Rows from shape.rows on are test rows.
class SyntheticRows {
 public:
  SyntheticRows(const Shape& shape, uint64_t seed);

  /// Adds the row's counts to the builder's open row, and returns its class.
  uint32_t add_row(uint64_t row, SparseBuilder<float>& builder) const;

  Dataset training_rows() const;
  /// Rows as LIBSVM lines.
  std::string lines(uint64_t begin, uint64_t end) const;

 private:
  uint32_t topic_term(uint64_t topic, uint32_t slot) const;

  Shape shape_;
  uint64_t seed_;
  /// Scatter the ranks, so that neither term nor class numbers tell how common they are.
  std::vector<uint32_t> term_of_rank_;
  std::vector<uint32_t> class_of_rank_;
};

}  // namespace dyad
