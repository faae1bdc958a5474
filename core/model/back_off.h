#pragma once

#include <cmath>
#include <optional>
#include <span>
#include <vector>

#include "core/data/class_table.h"
#include "core/index/top_selector.h"

namespace dyad {

/// The probability of an ancestor is summed over so many leading classes.
inline constexpr size_t back_off_width = 32;

/// A class of the taxonomy, and the probability that a row is of it or of one below it.
struct Step {
  uint32_t place;
  float probability;
};

/// The coarse answer to a row whose class is known, at the thresholds above `floor`, up to `probability`.
struct JudgedStep {
  /// The probability of the row's best guess.
  float guess;
  float floor;
  float probability;
  uint8_t is_right;
  uint8_t is_seen;
  uint16_t level;

  bool is_taken_at(double threshold) const { return floor < threshold && threshold <= probability; }
};

/// The least probabilities of an exact answer and of a coarse one. Infinite where there is to be none.
struct Thresholds {
  double exact = INFINITY;
  double coarse = INFINITY;
};

/// Climbs from a row's best guess to the top of the taxonomy.
class BackOff {
 public:
  /// `labels` are the model's. The table must outlive this.
  BackOff(const ClassTable& table, const StringTable& labels);

  /// Deepest first. The best guess itself begins them if it has classes below it.
  std::vector<Step> coarse_steps(std::span<const Scored> ranking) const;
  /// Appends each of them that some threshold would take. `truth` is the true class's place in the taxonomy, or no_id.
  void judge(std::span<const Scored> ranking, uint32_t truth, bool is_seen, std::vector<JudgedStep>& steps) const;

 private:
  /// In the taxonomy, or no_id.
  uint32_t place_of(uint32_t label) const { return label == no_id ? no_id : places_[label]; }

  const ClassTable& table_;
  std::vector<uint32_t> places_;
};

/// As threshold_for(), for the coarse answers to the rows whose best guess is below `exact`. Those to unseen texts must
/// have the precision by themselves too.
std::optional<double> coarse_threshold(std::span<const JudgedStep> steps, double exact, double precision);

}  // namespace dyad
