#include "core/model/weighting_options.h"

namespace dyad {

OptionSpec term_frequency_option() {
  return OptionSpec::choice("term_frequency", {"log", "raw"}, "weigh a count x as 1 + ln x, or as x itself");
}

OptionSpec search_option(bool pruned) {
  return OptionSpec::choice(
      "search", {pruned ? "pruned" : "exact", pruned ? "exact" : "pruned"},
      "pruned rounds the commonest terms' weights, and skips the least telling, in finding candidates");
}

float search_error(const Options& options) { return options.text("search") == "pruned" ? 0.008F : 0; }

Weighting centroid_weighting(const TrainingJob& job) {
  auto kind = job.options.text("term_frequency") == "log" ? Weighting::Kind::log_tfidf : Weighting::Kind::raw_tfidf;
  if (!holds_counts(job.data.rows)) {
    job.observer.note("the values are not counts, so they are scaled to unit length but not weighted again");
    kind = Weighting::Kind::unit_length;
  }
  return Weighting::fit(kind, job.data.rows);
}

}  // namespace dyad
