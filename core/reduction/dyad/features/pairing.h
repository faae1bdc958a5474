#pragma once

#include <functional>
#include <vector>

#include "core/reduction/dyad/shortlist.h"

// The words in which features are defined. This is the slow, plain side; lanes_inl.h has the same for kernels.
namespace dyad {

class Learned;

/// A term t of the document x, as a class y of n rows has it. What depends on the class is 0 if it lacks the term.
struct PairedTerm {
  /// Its place among the query's terms.
  size_t index;
  bool is_shared;

  double weight;       ///< v(x)_t
  double idf;          ///< I_t
  double rarity;       ///< L / F_t, at least 1
  double specificity;  ///< ln((K + 1) / (the classes with t + 0.5)): an idf over classes
  double loyalty;      ///< the chance that two rows with t share their class

  double count;             ///< y_t
  double rows;              ///< d: the class's rows that have t
  double frequency;         ///< y_t / len(y)
  double support;           ///< d / n: how much of the class has the term
  double repeated_support;  ///< (d - 1) / n: the same, not counting a first row, which may be chance
  double purity;            ///< d / (df_t + 1): how much of the term is in the class
  double centroid;          ///< centroid(y)_t, at unit length
  double typical;           ///< the mean of v_t over those d rows
};

/// A document and one of its candidates.
struct Pairing {
  using OfTerm = std::function<double(const PairedTerm&)>;

  const Shortlist& list;
  size_t place;
  /// That of the feature's kind of evidence.
  const Learned* learned;

  const Query& query() const { return *list.query; }
  const Candidate& candidate() const { return list.candidates[place]; }
  /// len(y), kept where it can be divided by.
  double class_length() const;

  PairedTerm term(size_t index) const;
  /// The document with each of its candidates, this one too.
  std::vector<Pairing> all() const;

  /// Over the document's terms that the class has, or lacks. The best is never below 0.
  double sum_shared(const OfTerm& value) const;
  double best_shared(const OfTerm& value) const;
  double sum_missing(const OfTerm& value) const;
  double best_missing(const OfTerm& value) const;

  /// Over all the candidates, for one term.
  double sum_over_list(const PairedTerm& term, const OfTerm& value) const;
  /// The term's greatest centroid weight among them.
  double peak(const PairedTerm& term) const;
};

/// The definitions of the commonest features: Pairing's function of the same name, applied to `value`.
std::function<double(const Pairing&)> sum_shared(Pairing::OfTerm value);
std::function<double(const Pairing&)> best_shared(Pairing::OfTerm value);

}  // namespace dyad
