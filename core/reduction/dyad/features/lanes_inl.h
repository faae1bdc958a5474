// The words in which feature kernels are written. Highway includes this once for each instruction set.
#if defined(DYAD_LANES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef DYAD_LANES_INL_H
#undef DYAD_LANES_INL_H
#else
#define DYAD_LANES_INL_H
#endif

#include "core/reduction/dyad/fast_log_inl.h"
#include "core/reduction/dyad/features/feature_group.h"
#include "core/reduction/dyad/tuning.h"

HWY_BEFORE_NAMESPACE();
namespace dyad::kernels::HWY_NAMESPACE {

inline constexpr size_t lane_count = sizeof(Lanes) / sizeof(float);

/// sum += a b, rounded once.
HWY_INLINE void add(Lanes& sum, Lanes a, Lanes b) { sum = hn::MulAdd(a, b, sum); }
HWY_INLINE void lift(Lanes& best, Lanes value) { best = hn::Max(best, value); }

/// PairedTerm, one lane a candidate. The compiler drops whatever a kernel does not read.
struct TermLanes {
  const TermFacts& facts;
  /// 1 or 0.
  Lanes is_shared;
  Lanes weight;
  Lanes specificity;
  Lanes loyalty;
  Lanes count;
  Lanes rows;
  Lanes frequency;
  Lanes support;
  /// Below 0 where the term is not shared.
  Lanes repeated_support;
  Lanes purity;
  Lanes centroid;
  Lanes typical;
};

/// One vector's worth of candidates. A kernel loads a block, works out its features and stores them, until none is
/// left.
class Block {
 public:
  HWY_INLINE explicit Block(const KernelJob& job)
      : job_(job), width_(job.list.width), shared_(job.list.shared.data()), facts_(job.columns.terms.data()) {}

  /// False when no candidate is left.
  HWY_INLINE bool load() {
    if (first_ >= job_.list.candidates.size()) return false;
    per_row_ = all(1) / fact(Columns::rows);
    per_length_ = all(1) / fact(Columns::length);
    per_norm_ = fact(Columns::per_norm);
    return true;
  }

  /// Takes the group's features in their order, and moves on.
  template <class... Values>
  HWY_INLINE void store(Values... values) {
    float* cells = job_.features + first_;
    size_t feature = 0;
    (hn::StoreU(values, Floats(), cells + width_ * feature++), ...);
    first_ += lane_count;
  }

  /// This block's part of a row of any table that is as wide as the shortlist.
  HWY_INLINE Lanes row(const float* table, size_t index) const {
    return hn::LoadU(Floats(), table + first_ + index * width_);
  }
  HWY_INLINE Lanes fact(Columns::ClassFact name) const { return row(job_.columns.classes.data(), name); }
  HWY_INLINE Lanes per_row() const { return per_row_; }
  HWY_INLINE Lanes per_length() const { return per_length_; }
  HWY_INLINE size_t term_count() const { return job_.columns.terms.size(); }

  /// The terms that at least one of these candidates has.
  HWY_INLINE std::span<const uint32_t> shared_terms() const {
    const size_t number = first_ / lane_count;
    return {job_.columns.shared_terms.data() + number * term_count(), job_.columns.shared_counts[number]};
  }

  /// `value` where the candidate lacks the term, and 0 where it has it.
  HWY_INLINE Lanes if_missing(size_t index, float value) const {
    return hn::IfThenZeroElse(part(index, Shortlist::documents) > all(0), all(value));
  }

  HWY_INLINE TermLanes term(size_t index) const {
    const TermFacts& facts = facts_[index];
    const Lanes rows = part(index, Shortlist::documents);
    // Taking a row out may round these to just below 0.
    const Lanes count = hn::Max(part(index, Shortlist::counts), all(0));
    const Lanes weight_sum = hn::Max(part(index, Shortlist::weights), all(0));
    return {.facts = facts,
            .is_shared = hn::Min(rows, all(1)),
            .weight = all(facts.weight),
            .specificity = all(facts.specificity),
            .loyalty = all(facts.loyalty),
            .count = count,
            .rows = rows,
            .frequency = hn::Min(count * per_length_, all(1)),
            .support = rows * per_row_,
            .repeated_support = rows * per_row_ - per_row_,
            .purity = rows * all(facts.per_document),
            .centroid = weight_sum * per_norm_,
            .typical = weight_sum / hn::Max(rows, all(1))};
  }

 private:
  HWY_INLINE Lanes part(size_t index, Shortlist::Part part) const {
    return row(shared_, Shortlist::part_count * index + part);
  }

  const KernelJob& job_;
  size_t width_;
  const float* shared_;
  const TermFacts* facts_;
  size_t first_ = 0;
  Lanes per_row_;
  Lanes per_length_;
  Lanes per_norm_;
};

}  // namespace dyad::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
