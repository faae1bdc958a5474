#include "core/model/back_off.h"

#include <algorithm>

#include "core/model/confidence.h"

namespace dyad {
namespace {

/// As the threshold falls to `at`, a step is taken (+1) or gives way to a deeper one (-1).
struct Change {
  float at;
  double sign;
  const JudgedStep* step;
};

struct Count {
  double answered = 0;
  double right = 0;

  void add(const Change& change) {
    answered += change.sign;
    right += change.step->is_right != 0 ? change.sign : 0;
  }
};

}  // namespace

BackOff::BackOff(const ClassTable& table, const StringTable& labels) : table_(table), places_(labels.size()) {
  for (size_t label = 0; label < labels.size(); ++label) places_[label] = table.find(labels[label]);
}

std::vector<Step> BackOff::coarse_steps(std::span<const Scored> ranking) const {
  std::vector<Step> steps;
  const uint32_t best = ranking.empty() ? no_id : place_of(ranking[0].label);
  if (best == no_id) return steps;
  for (uint32_t place = best; place != no_id; place = table_.parent(place)) steps.push_back({place, 0});
  for (const Scored& guess : ranking.first(std::min(ranking.size(), back_off_width))) {
    for (uint32_t place = place_of(guess.label); place != no_id; place = table_.parent(place)) {
      if (table_.level(place) > steps.size()) continue;
      Step& step = steps[steps.size() - table_.level(place)];
      if (step.place == place) step.probability = std::min(step.probability + guess.score, 1.0F);
    }
  }
  if (table_.is_leaf(best)) steps.erase(steps.begin());
  return steps;
}

void BackOff::judge(std::span<const Scored> ranking, uint32_t truth, bool is_seen,
                    std::vector<JudgedStep>& steps) const {
  float floor = -1;
  for (const Step& step : coarse_steps(ranking)) {
    if (step.probability <= floor) continue;
    const uint32_t level = table_.level(step.place);
    steps.push_back({ranking[0].score, floor, step.probability,
                     static_cast<uint8_t>(table_.ancestor_on(level, truth) == step.place),
                     static_cast<uint8_t>(is_seen), static_cast<uint16_t>(level)});
    floor = step.probability;
  }
}

std::optional<double> coarse_threshold(std::span<const JudgedStep> steps, double exact, double precision) {
  std::vector<Change> changes;
  for (const JudgedStep& step : steps) {
    if (step.guess >= exact) continue;
    if (step.probability >= precision / 2) changes.push_back({step.probability, 1, &step});
    if (step.floor >= precision / 2) changes.push_back({step.floor, -1, &step});
  }
  std::ranges::sort(changes, std::greater(), &Change::at);
  Count all;
  Count unseen;
  std::optional<double> threshold;
  for (size_t place = 0; place < changes.size(); ++place) {
    const Change& change = changes[place];
    all.add(change);
    if (change.step->is_seen == 0) unseen.add(change);
    if (place + 1 < changes.size() && changes[place + 1].at == change.at) continue;
    if (unseen.right >= precision * unseen.answered && can_promise(precision, all.right, all.answered))
      threshold = change.at;
  }
  return threshold;
}

}  // namespace dyad
