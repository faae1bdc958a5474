#pragma once

#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "core/data/sparse.h"

namespace dyad::lp {

/// The vectors u_j = Σ α_ij x_i as they change, in the layout that suits the rows.
class ClassVectors {
 public:
  virtual ~ClassVectors() = default;

  /// Calls `visit(place in rows, ⟨u_j, x⟩ for every j)`, which may change the products. Threads may call it at once.
  virtual void multiply_all(std::span<const uint32_t> rows,
                            const std::function<void(size_t, std::span<float>)>& visit) = 0;
  /// products[k] = ⟨u_labels[k], x_row⟩.
  virtual void multiply(uint32_t row, std::span<const uint32_t> labels, std::span<float> products) = 0;
  /// u_labels[k] += steps[k] x_row.
  virtual void add(uint32_t row, std::span<const uint32_t> labels, std::span<const float> steps) = 0;

  virtual std::vector<double> squared_lengths() const = 0;
  /// The vectors times their scales, one row a term. The object is then spent.
  virtual SparseRows take_scaled(std::span<const double> scales) = 0;
};

/// Holds only the common terms' weights that have been touched.
std::unique_ptr<ClassVectors> make_sparse_vectors(const SparseRows& rows, uint32_t classes);

/// For rows that have most of the columns, where every weight is non-zero anyway.
std::unique_ptr<ClassVectors> make_dense_vectors(const SparseRows& rows, uint32_t classes);

/// For so few classes that all of a term's weights take no more room than the smallest hash table.
inline constexpr uint32_t narrow_classes = 32;
std::unique_ptr<ClassVectors> make_narrow_vectors(const SparseRows& rows, uint32_t classes);

/// take_scaled() for a layout in which `weight(term, label)` is cheap.
template <class Weight>
SparseRows scaled_weights(size_t terms, std::span<const double> scales, const Weight& weight) {
  return build_rows<float>(terms, scales.size(), 256, [&](size_t term, auto& builder) {
    for (uint32_t label = 0; label < scales.size(); ++label) {
      if (weight(term, label) != 0) builder.add(label, static_cast<float>(weight(term, label) * scales[label]));
    }
  });
}

}  // namespace dyad::lp
