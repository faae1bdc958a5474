#include "experiments/trial/scoring.h"

#include <cmath>
#include <functional>
#include <numeric>

#include "core/base/error.h"
#include "core/base/strings.h"
#include "core/data/dataset.h"
#include "core/evaluation/bootstrap.h"
#include "core/storage/descriptor.h"
#include "core/storage/sha256.h"
#include "experiments/ranking_json.h"

namespace dyad {
namespace {

constexpr size_t resamples = 1000;
// Four hexadecimal digits a value keep a record small, however many test rows there are.
constexpr double resample_scale = 0xffff;

struct Answers {
  /// The first few.
  std::vector<uint32_t> ranked;
  std::vector<uint32_t> set;

  uint32_t best() const { return ranked.empty() ? no_id : ranked[0]; }
};

Answers parse_answers(std::string_view line, uint64_t number, const PreparedData& data, size_t usual_set_size) {
  bool awaits_end = data.has_sets && line.find(end_of_set) != line.npos;
  size_t set_size = usual_set_size;
  std::vector<uint32_t> all;
  while (!line.empty() && (awaits_end || all.size() < std::max(ranked_answers, set_size))) {
    const std::string_view word = data.is_numbered ? take_token(line) : trim(take_until(line, '\t'));
    if (word.empty()) continue;
    if (awaits_end && word == end_of_set) {
      awaits_end = false;
      set_size = all.size();
      continue;
    }
    // NumPy prints class 3 as 3.0.
    const double label = data.is_numbered ? parse_number<double>(word).value_or(-1) : data.labels.find(word);
    const bool is_class = label >= 0 && label < static_cast<double>(data.labels.size()) && label == std::floor(label);
    // A program that knows nothing of sets may print anything after its five answers.
    if (!is_class && !data.has_sets && all.size() >= ranked_answers) break;
    if (!is_class) fail_at("predictions", number, "{} is no class of the training rows", excerpt(word));
    all.push_back(static_cast<uint32_t>(label));
  }
  Answers answers{all, all};
  answers.ranked.resize(std::min(all.size(), ranked_answers));
  answers.set.resize(std::min(all.size(), set_size));
  std::ranges::sort(answers.set);
  answers.set.erase(std::unique(answers.set.begin(), answers.set.end()), answers.set.end());
  return answers;
}

/// Calls `visit(place, answers, is_new_line)` for each of the truths. With sets, a row's truths share one line.
template <class Visit>
void for_each_truth(std::string_view predictions, const PreparedData& data, const Visit& visit) {
  const size_t usual_set_size = data.usual_set_size();
  uint64_t line = 0;
  Answers answers;
  for (size_t place = 0; place < data.truths.size(); ++place) {
    const bool is_new_line = !data.has_sets || line == 0 || place == data.set_ends[line - 1];
    if (is_new_line) answers = parse_answers(take_until(predictions, '\n'), ++line, data, usual_set_size);
    visit(place, answers, is_new_line);
  }
}

Json accuracy_by_class_size(const PreparedData& data, const std::vector<uint32_t>& answers) {
  std::array<Tally, 3> bands;
  for (size_t row = 0; row < answers.size(); ++row) {
    const uint32_t truth = data.truths[row];
    const uint32_t size = truth < data.class_sizes.size() ? data.class_sizes[truth] : 0;
    bands[size < middling_class_rows ? 0 : (size < common_class_rows ? 1 : 2)].add(truth, answers[row]);
  }
  Json measures;
  for (size_t band = 0; band < bands.size(); ++band) {
    const std::string name = std::array{"rare", "middling", "common"}[band];
    measures[name + "_accuracy"] = bands[band].rows() == 0 ? Json() : Json(bands[band].measures().accuracy);
    measures[name + "_rows"] = bands[band].rows();
  }
  return measures;
}

std::string encoded(const auto& samples, const auto& measure) {
  std::string digits;
  for (const auto& sample : samples)
    digits += fmt::format("{:04x}", std::lround(std::invoke(measure, sample) * resample_scale));
  return digits;
}

Json encode_resamples(const std::vector<Measures>& all) {
  return {{"accuracy", encoded(all, &Measures::accuracy)},
          {"macro_f1", encoded(all, &Measures::macro_f1)},
          {"macro_f1_harmonic", encoded(all, &Measures::macro_f1_harmonic)}};
}

Json encode_resamples(const std::vector<RankingMeasures>& all) {
  Json measures;
  for (size_t place = 0; place < ranking_measure_names.size(); ++place)
    measures[ranking_measure_names[place]] = encoded(all, [&](const RankingMeasures& one) { return one[place]; });
  return measures;
}

Json encode_resamples(const std::vector<SetMeasures>& all) {
  return {{set_measure_names[0], encoded(all, &SetMeasures::micro_f1)},
          {set_measure_names[1], encoded(all, &SetMeasures::macro_f1)}};
}

}  // namespace

Json score_predictions(std::string_view predictions, const PreparedData& data, bool resample) {
  const size_t rows = data.truths.size();
  const size_t lines = std::count(predictions.begin(), predictions.end(), '\n') +
                       (predictions.empty() || predictions.back() == '\n' ? 0 : 1);
  const size_t asked = data.has_sets ? data.set_ends.size() : rows;
  if (lines != asked) fail("it gave {} for {}", count_of(lines, "answer"), count_of(asked, "row"));

  Tally tally;
  Sha256 hash;
  double in_top_5 = 0;
  std::vector<uint32_t> best;
  const InversePropensities weights(data.class_sizes, data.training_sets);
  const bool resamples_sets = resample && data.set_ends.size() < rows;
  RankingTally ranking;
  std::vector<RankingTally> rankings;
  SetTally sets;
  std::vector<AnsweredSet> answered_sets;
  size_t set_start = 0;
  for_each_truth(predictions, data, [&](size_t row, const Answers& answers, bool /*is_new_line*/) {
    best.push_back(answers.best());
    tally.add(data.truths[row], best.back());
    in_top_5 += has_label(answers.ranked, data.truths[row]) ? 1 : 0;
    for (const uint32_t answer : answers.ranked) hash.add(fmt::format("{}\t", data.labels[answer]));
    hash.add("\n");
    if (row != set_start) return;
    set_start = data.set_ends[ranking.rows()];
    const auto truths = std::span(data.truths).subspan(row, set_start - row);
    const auto judged = RankingTally::of_row(truths, answers.ranked, weights);
    ranking += judged;
    sets.add(truths, answers.set);
    if (!resamples_sets) return;
    rankings.push_back(judged);
    answered_sets.push_back({truths, answers.set});
  });
  const Measures measures = tally.measures();
  Json scored = {{"rows", rows},
                 {"train_rows", std::accumulate(data.class_sizes.begin(), data.class_sizes.end(), uint64_t{0})},
                 {"accuracy", measures.accuracy},
                 {"macro_f1", measures.macro_f1},
                 {"macro_f1_harmonic", measures.macro_f1_harmonic},
                 {"top_5_accuracy", in_top_5 / static_cast<double>(rows)}};
  scored.update(accuracy_by_class_size(data, best));
  scored.update(json_of_ranking(ranking));
  scored.update(json_of_sets(sets));
  scored["predictions_sha256"] = hash.finish();
  if (resample) scored["resamples"] = encode_resamples(bootstrap(data.truths, best, resamples));
  if (!resamples_sets) return scored;
  scored["resamples"].update(encode_resamples(bootstrap(rankings, resamples)));
  scored["resamples"].update(encode_resamples(bootstrap(answered_sets, resamples)));
  return scored;
}

std::string answers_table(std::string_view predictions, const PreparedData& data) {
  const auto label_cell = [&](uint32_t label) {
    return quote_cell(label < data.labels.size() ? data.labels[label]
                                                 : data.untrained_labels[label - data.labels.size()]);
  };
  std::string table = "row,truth,is_right";
  for (size_t place = 1; place <= ranked_answers; ++place) table += fmt::format(",answer_{}", place);
  table += ",text\n";
  const std::string texts = read_file(data.native_test);
  std::string_view pending = texts;
  std::string_view text;
  size_t number = 0;
  for_each_truth(predictions, data, [&](size_t row, const Answers& answers, bool is_new_line) {
    if (is_new_line) {
      text = trim(take_until(pending, '\n'));
      ++number;
    }
    table += fmt::format("{},{},{:d}", number, label_cell(data.truths[row]),
                         data.has_sets ? has_label(answers.set, data.truths[row]) : answers.best() == data.truths[row]);
    for (size_t place = 0; place < ranked_answers; ++place)
      table += fmt::format(",{}", place < answers.ranked.size() ? label_cell(answers.ranked[place]) : "");
    table += fmt::format(",{}\n", quote_cell(text));
  });
  return table;
}

std::vector<double> decode_resamples(std::string_view encoded) {
  std::vector<double> values;
  for (; encoded.size() >= 4; encoded.remove_prefix(4)) {
    unsigned value = 0;
    std::from_chars(encoded.data(), encoded.data() + 4, value, 16);
    values.push_back(value / resample_scale);
  }
  return values;
}

}  // namespace dyad
