#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/data/sparse.h"

namespace dyad {

/// Whether every value is a positive whole number.
bool holds_counts(const SparseRows& rows);

/// The number of rows that have each term.
std::vector<uint32_t> document_frequencies(const SparseRows& rows);

/// I_t = ln((1 + m) / (1 + df_t)) + 1.
double inverse_document_frequency(double documents, double documents_with_term);

/// Turns a row into the vector v(x) that a method sees.
class Weighting {
 public:
  /// Model files store these numbers.
  enum class Kind : uint32_t {
    none = 0,         ///< the values as they are
    unit_length = 1,  ///< for values that have been weighted already
    raw_tfidf = 2,    ///< x_t I_t, at unit length
    log_tfidf = 3,    ///< (1 + ln x_t) I_t, at unit length
  };

  Weighting() = default;
  Weighting(Kind kind, Array<float> idf) : kind_(kind), idf_(std::move(idf)) {}
  static Weighting fit(Kind kind, const SparseRows& rows);

  /// The weighted row, whose values live in `storage`.
  Row apply(Row row, std::vector<float>& storage) const;
  SparseRows apply(const SparseRows& rows) const;

  Kind kind() const { return kind_; }
  bool expects_counts() const { return kind_ == Kind::raw_tfidf || kind_ == Kind::log_tfidf; }
  const char* name() const;
  const Array<float>& idf() const { return idf_; }

  void save(ModelWriter& writer, const std::string& section = "weighting") const;
  static Weighting load(const ModelReader& reader, uint32_t term_count, const std::string& section = "weighting");

 private:
  void weigh(Row row, std::span<float> weights) const;

  Kind kind_ = Kind::none;
  Array<float> idf_;
};

}  // namespace dyad
