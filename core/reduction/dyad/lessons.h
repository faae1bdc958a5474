#pragma once

#include "core/base/random.h"
#include "core/model/model.h"
#include "core/reduction/dyad/shortlist_maker.h"
#include "core/reduction/dyad/variants.h"

namespace dyad {

/// Decides which training rows teach the scorer, which are held out to calibrate it, and what is left out with each.
/// The lessons are numbered from 0: first those held out, then the others that leave their row out, and last those
/// that keep it in and ask with a variant of it.
class Lessons {
 public:
  /// `extra_candidates` are those of DyadParts.
  Lessons(const TrainingJob& job, size_t extra_candidates, Random& seeds);

  size_t size() const { return rows_.size(); }
  size_t held_out() const { return held_out_; }
  /// The training row of each lesson that leaves its row out, those held out too.
  std::span<const uint32_t> left_out_rows() const { return std::span(rows_).first(left_out_); }
  std::span<const uint32_t> truths(size_t lesson) const { return job_.data.labels_of(rows_[lesson]); }
  /// The first of those.
  uint32_t truth(size_t lesson) const { return truths(lesson)[0]; }
  const LeavingOut& leaving_out() const { return leaving_out_; }

  /// Whether the training row is the only one of each of its classes.
  bool is_alone(uint32_t row) const;

  /// How far lessons are from the rows to come, from 0 to 1: the share of the rows that they cannot show in their
  /// whole class, for being alone in it or for thinning. With a taxonomy, also how few they are.
  double caution() const;

  /// For each class, the terms of the lessons that leave out a row of it. Without thinning, no others are taken out.
  std::vector<std::vector<uint32_t>> terms_asked_of_classes() const;

  /// The lesson's row beside its candidates.
  const Shortlist& shortlist(size_t lesson, ShortlistMaker& maker, bool hides_vector = false) const;

 private:
  Document document_of(size_t lesson) const;
  void add_variants(Random& random);
  double lone_classes() const;

  const TrainingJob& job_;
  LeavingOut leaving_out_;
  size_t candidates_;
  bool leaves_out_;
  std::vector<uint32_t> rows_;
  size_t held_out_;
  size_t left_out_ = 0;
  /// Each lesson's place among the variants, or no_id if it asks with the row itself.
  std::vector<uint32_t> variant_of_;
  Variants variants_;
};

}  // namespace dyad
