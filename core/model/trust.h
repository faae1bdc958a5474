#pragma once

#include <string>
#include <vector>

#include "core/model/classifier.h"
#include "core/model/given_sets.h"

// How far a classifier's probabilities can be trusted, and how users make them hold on their own rows.
namespace dyad {

/// Throws unless the scores are probabilities.
std::span<const Confidence> require_confidence(const Classifier& classifier);

/// That of threshold_for(), and such that seen texts among the checked rows do not carry the new ones through.
std::optional<double> threshold_for(const Classifier& classifier, double precision);

/// That threshold, and one for coarse answers to the rows below it. Absent if neither can be promised.
std::optional<Thresholds> back_off_thresholds_for(const Classifier& classifier, double precision);

/// What to tell the user if the scores should be probabilities, but too few rows could test them; else empty.
std::string why_uncalibrated(const Classifier& classifier);

/// "held-out row" or "checked row": what the classifier's thresholds rest on.
std::string_view source_of_confidence(const Classifier& classifier);

/// One line on how the classifier fared on those rows; empty if it is uncalibrated or has no probabilities.
std::string summary_of_confidence(const Classifier& classifier);

/// Throws if the answers to checked rows are too few to calibrate by. `unknown` rows have no label of the model.
void review_checked_rows(std::span<const CheckedAnswer> answers, size_t unknown, const Observer& observer);

/// Refits a classifier's probabilities and thresholds on rows whose labels the user has checked.
class Calibrator {
 public:
  /// A text with a label, and what the classifier made of it.
  struct Check {
    TextKey text;
    uint32_t label;
    CheckedAnswer answer;
    /// For backing off, if the model has a taxonomy: the true class's place there, and the leading classes.
    uint32_t place = no_id;
    std::vector<Scored> ranking = {};
  };

  /// An earlier calibration is dropped. Throws unless the scores are probabilities.
  explicit Calibrator(Classifier classifier);

  /// One label a row. Rows without an answer are passed over. Any number of threads may call it.
  std::vector<Check> check(const Batch& batch, std::span<const std::string_view> labels) const;

  /// Repeats count once, for they are no new evidence. Throws if too few of the texts are new to the classifier.
  Classifier calibrated(std::vector<Check> checks, const Observer& observer) const;

 private:
  Classifier classifier_;
};

/// The same for rows in memory.
Classifier calibrate_from_memory(const Classifier& classifier, const MemoryRows& rows,
                                 std::span<const std::string_view> labels, const Observer& observer = {},
                                 const DenseRows& vectors = {}, const SetSizes& set_sizes = {});

}  // namespace dyad
