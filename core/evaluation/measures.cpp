#include "core/evaluation/measures.h"

#include <algorithm>

#include "core/data/dataset.h"

namespace dyad {

void Tally::add(uint32_t truth, uint32_t answer) {
  const size_t highest = std::max(truth, answer == no_id ? 0 : answer);
  if (highest >= classes_.size()) classes_.resize(highest + 1);
  ++rows_;
  ++classes_[truth].support;
  if (answer != no_id) ++classes_[answer].predicted;
  if (answer == truth) ++classes_[truth].correct;
}

Measures Tally::measures() const {
  Measures measures;
  if (rows_ == 0) return measures;
  double present = 0;
  for (const ClassTally& tally : classes_) {
    if (tally.support == 0 && tally.predicted == 0) continue;
    ++present;
    measures.accuracy += tally.correct;
    measures.macro_precision += tally.precision();
    measures.macro_recall += tally.recall();
    measures.macro_f1 += tally.f1();
  }
  measures.accuracy /= static_cast<double>(rows_);
  measures.macro_f1 /= present;
  const double precision = measures.macro_precision /= present;
  const double recall = measures.macro_recall /= present;
  if (precision + recall > 0) measures.macro_f1_harmonic = 2 * precision * recall / (precision + recall);
  return measures;
}

ClassTally& SetTally::tally_of(uint32_t label) {
  if (label >= classes_.size()) classes_.resize(size_t{label} + 1);
  return classes_[label];
}

void SetTally::add(std::span<const uint32_t> truths, std::span<const uint32_t> answers) {
  for (const uint32_t truth : truths) ++tally_of(truth).support;
  for (const uint32_t answer : answers) {
    ++tally_of(answer).predicted;
    if (has_label(truths, answer)) ++tally_of(answer).correct;
  }
}

ClassTally SetTally::total() const {
  ClassTally total;
  for (const ClassTally& tally : classes_) {
    total.support += tally.support;
    total.predicted += tally.predicted;
    total.correct += tally.correct;
  }
  return total;
}

double SetTally::macro_f1() const {
  double sum = 0;
  double present = 0;
  for (const ClassTally& tally : classes_) {
    sum += tally.f1();
    present += tally.support > 0 || tally.predicted > 0 ? 1 : 0;
  }
  return sum / std::max(present, 1.0);
}

uint32_t rank_of(uint32_t truth, std::span<const Scored> ranking) {
  const auto found =
      std::find_if(ranking.begin(), ranking.end(), [&](const Scored& item) { return item.label == truth; });
  return found == ranking.end() ? no_id : static_cast<uint32_t>(found - ranking.begin());
}

double ranking_loss(uint32_t truth, std::span<const Scored> ranking) {
  const uint32_t rank = rank_of(truth, ranking);
  if (rank == no_id) return 1;
  if (ranking.size() == 1) return 0;
  const auto as_high = std::count_if(ranking.begin(), ranking.end(),
                                     [&](const Scored& item) { return item.score >= ranking[rank].score; });
  return static_cast<double>(as_high - 1) / static_cast<double>(ranking.size() - 1);
}

}  // namespace dyad
