#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/index/top_selector.h"

namespace dyad {

struct ClassTally {
  uint32_t support = 0;
  uint32_t predicted = 0;
  uint32_t correct = 0;

  double precision() const { return predicted == 0 ? 0 : static_cast<double>(correct) / predicted; }
  double recall() const { return support == 0 ? 0 : static_cast<double>(correct) / support; }
  double f1() const { return correct == 0 ? 0 : 2.0 * correct / (static_cast<double>(support) + predicted); }
};

/// Fractions. The means are over the classes that are true or predicted.
struct Measures {
  double accuracy = 0;
  double macro_precision = 0;
  double macro_recall = 0;
  /// The mean of the classes' F1, as in scikit-learn.
  double macro_f1 = 0;
  /// The harmonic mean of macro-precision and macro-recall: the MaF1 of Joshi et al.
  double macro_f1_harmonic = 0;
};

/// Counts answers class by class.
class Tally {
 public:
  /// An answer of no_id is wrong, and is no class.
  void add(uint32_t truth, uint32_t answer);

  Measures measures() const;
  uint64_t rows() const { return rows_; }
  const std::vector<ClassTally>& classes() const { return classes_; }

 private:
  std::vector<ClassTally> classes_;
  uint64_t rows_ = 0;
};

/// The same for sets of answers.
class SetTally {
 public:
  /// Neither has a label twice, or no_id.
  void add(std::span<const uint32_t> truths, std::span<const uint32_t> answers);

  /// Over all labels; its F1 is the micro-F1.
  ClassTally total() const;
  /// The mean over the classes that are true or answered.
  double macro_f1() const;
  const std::vector<ClassTally>& classes() const { return classes_; }

 private:
  ClassTally& tally_of(uint32_t label);

  std::vector<ClassTally> classes_;
};

/// The place of `truth` in a ranking, or no_id.
uint32_t rank_of(uint32_t truth, std::span<const Scored> ranking);

/// The share of the other classes that score at least as high as the true one, in a ranking of all classes;
/// 1 if the true one is not there.
double ranking_loss(uint32_t truth, std::span<const Scored> ranking);

}  // namespace dyad
