#pragma once

#include <optional>

#include "core/model/classifier.h"

namespace dyad {

/// In the order of an audit's list.
enum class Verdict { doubted, unjudged, confirmed };

/// What a model that has seen neither a row nor its copies makes of one of the row's labels.
struct Finding {
  uint32_t row;
  uint32_t label;
  /// Absent if that model lacks the class, or knows none of the row's terms.
  std::optional<float> probability = {};
  /// The likeliest class, but for the row's other labels; no_id if no term is known.
  Scored suggestion = {no_id, 0};

  Verdict verdict() const {
    if (!probability) return Verdict::unjudged;
    return suggestion.label == label ? Verdict::confirmed : Verdict::doubted;
  }
};

/// A finding for each label of each row, the most suspect first. The method's scores must be probabilities.
std::vector<Finding> audit(const Method& method, LabelledBatch rows, const Options& options, uint64_t seed,
                           const Observer& observer = {});

}  // namespace dyad
