#pragma once

#include <vector>

#include "core/model/set_rule.h"
#include "dyad/answer.h"

namespace dyad {

Guess guess_of(const Classifier& classifier, const Scored& scored);

/// Turns a classifier's rankings into answers. Thresholds are applied here, for the program, Python and C++ alike.
class Answerer {
 public:
  /// Throws if the classifier, which must outlive this, cannot do what the options ask.
  Answerer(const Classifier& classifier, const AnswerOptions& options, const Observer& observer = {});

  std::vector<Answer> answer(const Batch& batch) const;
  /// The guesses of each answer that has any.
  size_t width() const { return width_; }
  /// The classes that it ranks for each row.
  size_t ranked() const;

 private:
  Answer answer_of(std::span<const Scored> ranking) const;

  const Classifier& classifier_;
  size_t width_;
  Thresholds thresholds_;
  std::optional<BackOff> back_off_;
  std::optional<SetRule> set_rule_;
};

}  // namespace dyad
