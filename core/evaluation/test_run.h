#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/evaluation/measures.h"
#include "core/evaluation/ranking_measures.h"
#include "core/model/classifier.h"

namespace dyad {

struct Outcome {
  uint32_t truth;
  Scored answer;
  /// The place of the true class among the answers looked at, or no_id.
  uint32_t rank;
  /// The classifier remembers the text from its training.
  bool is_seen = false;
  /// What backing off would answer, if the model has a taxonomy and probabilities.
  std::vector<JudgedStep> steps = {};
};

/// A classifier's answers to a file of labelled rows. Those before `ranking` take a row once for each of its labels.
struct TestRun {
  std::vector<Outcome> outcomes;
  /// The model's labels, and after them those that only the test rows have.
  std::vector<std::string> labels;
  Tally tally;
  uint64_t untrained_class_rows = 0;
  uint64_t rows_without_terms = 0;
  double top_5_accuracy = 0;
  /// The share of rows whose class is among the candidates: the most that the second stage could get right.
  double candidate_recall = 0;
  std::optional<double> ranking_loss;
  /// Most probable first; empty unless the scores are probabilities. A model that takes sets has one for each row.
  std::vector<Confidence> confidence;
  RankingTally ranking;
  /// Of the sets that `predict --labels` gives.
  SetTally sets;
  /// Every label but the improbable ones, most probable first; empty unless each has a probability of its own.
  std::vector<Confidence> label_confidence;
};

/// The ranking loss needs every class scored for every row, which is slow, so it is measured only on request.
TestRun run_test(const Classifier& classifier, const std::string& path, const Options& layout, bool with_ranking_loss,
                 const Observer& observer = {});

/// The answers to the texts that the classifier has seen, or to the others; most probable first.
std::vector<Confidence> confidence_where(const TestRun& run, bool is_seen);

struct Confusion {
  uint32_t truth;
  uint32_t answer;
  uint64_t rows;
};

std::vector<Confusion> commonest_confusions(const TestRun& run, size_t most);

}  // namespace dyad
