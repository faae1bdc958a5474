#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/base/random.h"
#include "core/data/sparse.h"

namespace dyad::fastxml {

/// Fits the L1-regularised logistic separator of one node after another, by a proximal Newton method whose steps are
/// found by coordinate descent. One for each thread.
class SeparatorFitter {
 public:
  SeparatorFitter(const SparseRows& rows, double cost) : rows_(rows), cost_(cost), column_of_(rows.columns) {}

  /// `sides` are +1 and -1, and both occur. Each side costs the same in all. Returns each member's score.
  std::span<const float> fit(std::span<const uint32_t> members, std::span<const float> sides, Random& random);

  /// Appends the last fit's non-zero weights to an open row, and returns its bias.
  float add_weights(SparseBuilder<float>& weights) const;

 private:
  struct Entry {
    uint32_t member;
    float value;
  };
  struct Column {
    uint32_t term;
    size_t begin;
    size_t end;
    float weight = 0;
    float step = 0;
    float gradient = 0;
    float curvature = 0;
  };

  std::span<const Entry> entries_of(const Column& column) const {
    return std::span(entries_).subspan(column.begin, column.end - column.begin);
  }
  void gather_columns(std::span<const uint32_t> members);
  double expand(std::span<const float> sides);
  void find_step(Random& random);
  double objective(std::span<const float> sides, float length) const;

  const SparseRows& rows_;
  double cost_;
  std::vector<uint32_t> column_of_;  // one more than the term's column in this node, else 0
  std::vector<Column> columns_;      // the bias is last
  std::vector<Entry> entries_;
  std::vector<uint32_t> active_;
  // For each member.
  std::vector<float> costs_;
  std::vector<float> scores_;
  std::vector<float> shifts_;
  std::vector<float> slopes_;
  std::vector<float> curvatures_;
};

}  // namespace dyad::fastxml
