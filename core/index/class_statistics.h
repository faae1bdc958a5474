#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

#include "core/data/coded_array.h"
#include "core/data/dataset.h"
#include "core/data/weighting.h"

namespace dyad {

/// One term in one class.
struct ClassTerm {
  float count = 0;      ///< y_t
  float documents = 0;  ///< the class's documents that have the term
  float weight = 0;     ///< the sum of v(x)_t over them

  /// weight^(3/2).
  double flattened_weight() const { return weight > 0 ? weight * std::sqrt(double{weight}) : 0; }
  /// The ordered pairs of the class's documents that both have the term.
  double pairs() const { return double{documents} * (documents - 1); }

  ClassTerm& operator+=(const ClassTerm& other) {
    count += other.count;
    documents += other.documents;
    weight += other.weight;
    return *this;
  }
};

struct ClassTotals {
  double documents = 0;       ///< n_y
  double length = 0;          ///< len(y)
  double squared_weight = 0;  ///< the squared length of the sum of the class's v(x)
  // Sums over the class's distinct terms.
  double terms = 0;
  double flattened_weight = 0;
  double pairs = 0;
  double triples = 0;

  /// The length of the sum of the class's v(x). It is never 0, though taking a row out may leave only rounding.
  double norm() const { return std::sqrt(std::max(squared_weight, 1e-6)); }

  /// Counts a term in, with the sign 1, or out, with -1.
  void add(const ClassTerm& term, double sign) {
    length += sign * term.count;
    squared_weight += sign * term.weight * term.weight;
    terms += sign;
    flattened_weight += sign * term.flattened_weight();
    pairs += sign * term.pairs();
    triples += sign * term.pairs() * (term.documents - 2);
  }
};

struct TermTotals {
  double count = 0;        ///< F_t
  uint32_t documents = 0;  ///< df_t
  uint32_t classes = 0;    ///< the classes that have the term
  double pairs = 0;        ///< the ordered pairs of documents that have the term and share their class
};

/// Everything that the joint features need to know of the training set.
struct ClassStatistics {
  Sparse<ClassTerm> terms;  ///< one row a class
  Array<ClassTotals> of_class;
  CodedArray<TermTotals> of_term;
  double documents = 0;  ///< m
  double length = 0;     ///< L

  static ClassStatistics collect(const Dataset& data, const Weighting& weighting);

  uint32_t class_count() const { return static_cast<uint32_t>(of_class.size()); }
  double mean_class_length() const { return length / class_count(); }

  /// The centroids at unit length, one row a class.
  SparseRows centroids() const;
  /// A stretch of one of them, from the entry `first` of `terms` on.
  void centroid_weights(uint32_t label, size_t first, std::span<float> weights) const;
};

}  // namespace dyad
