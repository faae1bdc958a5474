#pragma once

#include <vector>

#include "core/data/sparse.h"

namespace dyad::lp {

/// Each row's non-zero α. They imply every weight: u_jt = Σ α_ij x_it, over the rows that have the term.
class RowAlphas {
 public:
  RowAlphas(const SparseRows& rows, uint32_t classes)
      : by_term_(transpose(rows)), alphas_(rows.size()), classes_(classes), steps_(classes) {}

  size_t rows_with(uint32_t term) const { return by_term_[term].size(); }
  void add(uint32_t row, std::span<const uint32_t> labels, std::span<const float> steps);

  /// One for each thread.
  struct Scratch {
    /// For each training row; 0 between calls.
    std::vector<float> likeness;
    std::vector<uint32_t> reached;
    std::vector<std::pair<uint32_t, float>> neighbours;
  };

  /// Adds ⟨u_j, x⟩ to the product of each class j. Its cost grows with the rows that have the terms.
  void add_products(Row terms, float* products, Scratch& scratch) const;

  std::vector<double> squared_lengths() const;
  /// The weights times their classes' scales, one row a term.
  SparseRows scaled_weights(std::span<const double> scales) const;

 private:
  struct Alpha {
    uint32_t label;
    float value;
  };

  class TermSums;

  SparseRows by_term_;
  std::vector<std::vector<Alpha>> alphas_;
  uint32_t classes_;
  /// For each class; 0 between calls.
  std::vector<float> steps_;
};

}  // namespace dyad::lp
