#pragma once

#include "core/model/classifier.h"
#include "core/model/given_sets.h"

namespace dyad {

/// What Calibrator does, for a classifier that gives each label a probability of its own.
class SetCalibrator {
 public:
  struct Check {
    TextKey text;
    bool is_seen;
    std::vector<std::string> labels;
    std::vector<Scored> ranking;
  };

  /// An earlier calibration is dropped.
  explicit SetCalibrator(Classifier classifier);

  /// Rows without an answer are passed over. Any number of threads may call it.
  std::vector<Check> check(const Batch& batch, const LabelLists& labels) const;

  /// Equal texts are one row with all their labels. Throws if too few of them are new to the classifier.
  Classifier calibrated(std::vector<Check> checks, const Observer& observer) const;

 private:
  Classifier classifier_;
};

}  // namespace dyad
