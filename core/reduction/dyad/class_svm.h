#pragma once

#include <span>
#include <vector>

#include "core/base/observer.h"
#include "core/base/random.h"
#include "core/reduction/dyad/leaving_out.h"

namespace dyad {

/// Fits one class's squared-hinge SVM, with its bias fixed at -1, by dual coordinate descent. It weighs only the
/// class's own terms, so its weights lie beside the class's statistics and scoring needs no second look-up.
/// One for each thread.
class ClassSvm {
 public:
  explicit ClassSvm(uint32_t term_count) : place_of_(term_count) {}

  void begin(std::span<const uint32_t> class_terms);

  void add(Row row, bool is_own, float cost = 1);
  /// Forgets the terms that no row added so far has. They may be the class's only through rows that are held out.
  void close_terms();
  /// Moves `weights`, one for each of the class's terms, from where they are.
  void solve(std::span<float> weights, Random& random);

 private:
  struct Example {
    uint32_t begin;
    uint32_t end;
    float sign;
    float softness;  // 1 / (2 C)
    float curvature;
    float alpha;
  };

  std::span<const uint32_t> class_terms_;
  std::vector<uint32_t> place_of_;  // one more than the term's place in the class; 0 for the other terms
  std::vector<uint32_t> places_;
  std::vector<float> values_;
  std::vector<Example> examples_;
};

/// Fits every class's own rows against the drawn rows that have it as a rival.
class ClassSvmFitter {
 public:
  ClassSvmFitter(const ClassIndex& index, const LeavingOut& rows, std::span<const uint32_t> draws)
      : index_(index), rows_(rows), draws_(draws), drawn_(index.weighting.apply(select_rows(rows.data.rows, draws))) {}

  /// `rivals` has equally many classes for each draw, padded with no_id. The first `skipped` draws are held out.
  /// Gives one weight for each entry of the statistics.
  Array<float> fit(std::span<const uint32_t> rivals, size_t skipped, uint64_t seed, const Observer& observer) const;

 private:
  const ClassIndex& index_;
  const LeavingOut& rows_;
  std::span<const uint32_t> draws_;
  /// Their v(x).
  SparseRows drawn_;
};

}  // namespace dyad
