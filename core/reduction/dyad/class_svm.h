#pragma once

#include <span>
#include <vector>

#include "core/base/observer.h"
#include "core/base/random.h"
#include "core/index/packing.h"
#include "core/reduction/dyad/leaving_out.h"

namespace dyad {

/// Fits one class's squared-hinge SVM, with its bias fixed at -1, by dual coordinate descent. It weighs only the
/// class's own terms, so its weights lie beside the class's statistics and scoring needs no second look-up.
/// One for each thread.
class ClassSvm {
 public:
  explicit ClassSvm(uint32_t term_count) : marks_(term_count / mark_bits + 1), place_of_(term_count) {}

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

  static constexpr size_t mark_bits = 32;

  void mark(uint32_t term) { marks_[term / mark_bits] |= 1U << term % mark_bits; }
  void clear_marks();

  std::vector<uint32_t> class_terms_;
  /// A bit for each term that counts. Few of a rival's do, and the bits stay in the cache where the places would not.
  std::vector<uint32_t> marks_;
  ArrayBuilder<uint32_t> place_of_;
  std::vector<uint32_t> places_;
  std::vector<float> values_;
  std::vector<Example> examples_;
};

/// Fits every class's own rows against the drawn rows that have it as a rival.
class ClassSvmFitter {
 public:
  ClassSvmFitter(const ClassIndex& index, const LeavingOut& rows, std::span<const uint32_t> draws);

  /// `rivals` has equally many classes for each draw, padded with no_id. The first `skipped` draws are held out.
  void fit(std::span<const uint32_t> rivals, size_t skipped, uint64_t seed, const Observer& observer,
           const TakeSvmWeights& take) const;

 private:
  const ClassIndex& index_;
  const LeavingOut& rows_;
  std::span<const uint32_t> draws_;
  /// Their v(x), without the terms that no other class has.
  SparseRows drawn_;
};

}  // namespace dyad
