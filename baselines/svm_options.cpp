#include "baselines/svm_options.h"

namespace dyad {

std::vector<OptionSpec> svm_options(std::vector<OptionSpec> own) {
  own.insert(own.begin(), {OptionSpec::real("C", 1, 1e-9, 1e9, "the cost of an error"),
                           OptionSpec::choice("weighting", {"auto", "tfidf", "none"},
                                              "unit-length (1 + ln x) idf; auto applies it to counts only")});
  return own;
}

Weighting svm_weighting(const TrainingJob& job) {
  const std::string& wanted = job.options.text("weighting");
  if (wanted == "none") return {};
  if (holds_counts(job.data.rows)) return Weighting::fit(Weighting::Kind::log_tfidf, job.data.rows);
  if (wanted == "tfidf") {
    job.observer.note("the values are not counts, so they are scaled to unit length but not weighted again");
    return {Weighting::Kind::unit_length, {}};
  }
  job.observer.note("the values are not counts, so they are left as they are");
  return {};
}

}  // namespace dyad
