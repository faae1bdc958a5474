#include "core/model/judged_sets.h"

#include <algorithm>

#include "core/data/dataset.h"

namespace dyad {
namespace {

/// So many answers are kept for each true label. With more, not even a third could be right.
constexpr size_t kept_a_label = 3;
/// From fewer true labels, the best threshold is chance.
constexpr size_t fewest_truths = 30;

struct Answered {
  Confidence confidence;
  uint32_t label;
  bool is_first;
};

/// Both kinds of F1, kept up as answers are added.
class RunningF1 {
 public:
  RunningF1(std::span<const RankedSet> rows, uint32_t class_count) : classes_(class_count) {
    for (const RankedSet& row : rows) {
      all_.members += static_cast<double>(row.truths.size());
      for (const uint32_t label : row.truths) present_ += label == no_id || classes_[label].members++ == 0 ? 1 : 0;
    }
  }

  void add(const Answered& answer) {
    Counts& own = classes_[answer.label];
    present_ += own.members == 0 ? 1 : 0;
    sum_ -= own.f1();
    for (Counts* counts : {&own, &all_}) {
      ++counts->members;
      counts->right += answer.confidence.is_right;
    }
    sum_ += own.f1();
  }

  double value(bool is_macro) const { return is_macro ? sum_ / std::max(present_, 1.0) : all_.f1(); }

 private:
  struct Counts {
    /// True labels and answers.
    double members = 0;
    double right = 0;

    double f1() const { return right == 0 ? 0 : 2 * right / members; }
  };

  std::vector<Counts> classes_;
  Counts all_;
  double present_ = 0;
  double sum_ = 0;
};

JudgedSets::Best best_of(std::span<const Answered> answers, RunningF1 f1, bool is_macro, bool may_choose) {
  JudgedSets::Best best{.is_macro = is_macro ? 1U : 0U};
  for (const Answered& answer : answers) {
    if (answer.is_first || (!may_choose && answer.confidence.probability >= best.threshold)) f1.add(answer);
  }
  best.f1 = f1.value(is_macro);
  if (!may_choose) return best;
  best.threshold = 1;
  for (size_t place = 0; place < answers.size(); ++place) {
    if (!answers[place].is_first) f1.add(answers[place]);
    const double probability = answers[place].confidence.probability;
    const double next = place + 1 < answers.size() ? answers[place + 1].confidence.probability : 0;
    if (next == probability || f1.value(is_macro) <= best.f1) continue;
    best.threshold = (probability + next) / 2;
    best.f1 = f1.value(is_macro);
  }
  return best;
}

}  // namespace

JudgedSets JudgedSets::of(std::span<const RankedSet> rows, uint32_t class_count, bool for_macro_f1) {
  std::vector<Answered> answers;
  size_t truths = 0;
  const bool may_be_empty = std::ranges::any_of(rows, [](const RankedSet& row) { return row.truths.empty(); });
  for (const RankedSet& row : rows) {
    truths += row.truths.size();
    for (const Scored& answer : row.ranking) {
      const Confidence confidence{answer.score, has_label(row.truths, answer.label) ? 1U : 0U};
      answers.push_back({confidence, answer.label, !may_be_empty && &answer == row.ranking.data()});
    }
  }
  std::ranges::stable_sort(answers, std::greater(), [](const Answered& each) { return each.confidence.probability; });
  std::vector<Confidence> labels(std::min(answers.size(), kept_a_label * truths));
  std::ranges::transform(std::span(answers).first(labels.size()), labels.begin(), &Answered::confidence);
  Best best = best_of(answers, {rows, class_count}, for_macro_f1, truths >= fewest_truths);
  best.may_be_empty = may_be_empty ? 1 : 0;
  return {std::move(labels), best};
}

void JudgedSets::save(ModelWriter& writer, const std::string& name) const {
  writer.put_array(name + ".labels", labels);
  writer.put_value(name + ".best", best);
}

std::optional<JudgedSets> JudgedSets::load(const ModelReader& reader, const std::string& name) {
  if (!reader.has(name + ".best")) return std::nullopt;
  return JudgedSets{reader.array<Confidence>(name + ".labels"), reader.value<Best>(name + ".best")};
}

}  // namespace dyad
