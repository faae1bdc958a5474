#pragma once

#include "core/base/random.h"
#include "core/model/model.h"
#include "core/reduction/dyad/shortlist_maker.h"

namespace dyad {

/// Decides which training rows teach the scorer, which are held out to calibrate it, and what is left out with each.
/// The lessons are numbered from 0, those held out first.
class Lessons {
 public:
  Lessons(const TrainingJob& job, Random& seeds);

  size_t size() const { return rows_.size(); }
  size_t held_out() const { return held_out_; }
  /// The training row of each lesson.
  std::span<const uint32_t> rows() const { return rows_; }
  uint32_t truth(size_t lesson) const { return job_.data.labels[rows_[lesson]]; }
  const LeavingOut& leaving_out() const { return leaving_out_; }

  /// How much of a typical row's class the lessons never show together: 0 unless rivals are thinned.
  double thinned_share() const;

  /// The lesson's row beside its candidates.
  const Shortlist& shortlist(size_t lesson, ShortlistMaker& maker) const;

 private:
  const TrainingJob& job_;
  LeavingOut leaving_out_;
  size_t candidates_;
  bool leaves_out_;
  std::vector<uint32_t> rows_;
  size_t held_out_;
};

}  // namespace dyad
