#include "core/reduction/dyad/blend.h"

#include <Eigen/Dense>
#include <algorithm>
#include <cmath>

#include "core/base/parallel.h"
#include "core/data/dataset.h"
#include "core/evaluation/measures.h"
#include "core/reduction/dyad/network.h"
#include "core/reduction/dyad/tuning.h"

namespace dyad {
namespace {

enum Axis { network, cosine, svm, log_size, outside, meaning, label, axis_count };

using Vector = Eigen::Matrix<double, axis_count, 1>;
using Matrix = Eigen::Matrix<double, axis_count, axis_count>;
using Lists = std::span<const HeldOutList>;

size_t place_of_truth(const HeldOutList& list) {
  return std::find(list.labels.begin(), list.labels.end(), list.truth) - list.labels.begin();
}

Vector vector_of(const Blend& blend) {
  return {blend.network, blend.cosine, blend.svm, blend.log_size, blend.outside, blend.meaning, blend.label};
}

Blend blend_of(const Vector& vector) {
  const Eigen::Matrix<float, axis_count, 1> weights = vector.cast<float>();
  return {weights[0], weights[1], weights[2], weights[3], weights[4], weights[5], weights[6]};
}

void score_all(const HeldOutList& list, const Blend& blend, std::vector<float>& scores) {
  scores.resize(list.opinions.size());
  std::ranges::transform(list.opinions, scores.begin(), [blend](const Opinions& of) { return blend.score(of); });
}

void find_chances(const HeldOutList& list, const Blend& blend, std::vector<float>& chances) {
  score_all(list, blend, chances);
  if (list.set.empty()) {
    softmax_with_outside(chances, blend.outside);
  } else {
    logistic_with_outside(chances, blend.outside);
  }
}

struct Expansion {
  double loss = 0;
  Vector gradient = Vector::Zero();
  Matrix hessian = Matrix::Zero();
};

void add_logistic_losses(const HeldOutList& list, const Blend& blend, Expansion& sum) {
  for (size_t place = 0; place < list.opinions.size(); ++place) {
    const Opinions& of = list.opinions[place];
    const Vector inputs = {of.network, of.cosine, of.svm, of.log_size, -1, of.meaning, of.label};
    const double odds = blend.score(of) - blend.outside;
    const double lesser = std::exp(-std::abs(odds));
    const double chance = (odds > 0 ? 1 : lesser) / (1 + lesser);
    const double truth = list.is_true(list.labels[place]) ? 1 : 0;
    sum.loss += std::log1p(lesser) + std::max(odds, 0.0) - truth * odds;
    sum.gradient += (chance - truth) * inputs;
    sum.hessian.noalias() += chance * (1 - chance) * inputs * inputs.transpose();
  }
}

void add_softmax_loss(const HeldOutList& list, const Blend& blend, std::vector<float>& chances, Expansion& sum) {
  score_all(list, blend, chances);
  chances.push_back(softmax_with_outside(chances, blend.outside));
  const size_t truth = place_of_truth(list);
  const double weight = list.is_alone ? tuning.blend.lone_row_weight : 1;
  Vector mean = Vector::Zero();
  for (size_t place = 0; place < chances.size(); ++place) {
    const bool is_outside = place == list.opinions.size();
    const Opinions of = is_outside ? Opinions() : list.opinions[place];
    const Vector inputs = {of.network, of.cosine, of.svm, of.log_size, is_outside ? 1.0 : 0.0, of.meaning, of.label};
    mean += chances[place] * inputs;
    sum.hessian.noalias() += weight * chances[place] * inputs * inputs.transpose();
    if (place == truth) sum.gradient -= weight * inputs;
  }
  sum.loss -= weight * std::log(chances[truth]);
  sum.gradient += weight * mean;
  sum.hessian.noalias() -= weight * mean * mean.transpose();
}

/// The loss to second order, with a prior that holds a few rows' blend near `prior`.
Expansion expand(Lists lists, const Vector& at, const Vector& prior) {
  constexpr size_t lists_a_part = 256;
  const Blend blend = blend_of(at);
  std::vector<Expansion> parts((lists.size() + lists_a_part - 1) / lists_a_part);
  parallel_ranges(lists.size(), lists_a_part, [&](size_t begin, size_t end) {
    Expansion part;
    std::vector<float> chances;
    for (const HeldOutList& list : lists.subspan(begin, end - begin)) {
      if (list.set.empty()) {
        add_softmax_loss(list, blend, chances, part);
      } else {
        add_logistic_losses(list, blend, part);
      }
    }
    parts[begin / lists_a_part] = part;
  });
  const Vector precision(tuning.blend.prior_precision.data());
  const Vector offset = at - prior;
  Expansion sum{offset.dot(precision.cwiseProduct(offset)) / 2, precision.cwiseProduct(offset), precision.asDiagonal()};
  for (const Expansion& part : parts)
    sum = {sum.loss + part.loss, sum.gradient + part.gradient, sum.hessian + part.hessian};
  return sum;
}

/// Newton's method from `at`, moving only along the columns of `directions`.
Vector most_likely(Lists lists, Vector at, const Eigen::MatrixXd& directions, const Vector& prior) {
  Expansion here = expand(lists, at, prior);
  double length = 1;
  for (int trial = 0; trial < tuning.blend.most_trials; ++trial) {
    const Eigen::MatrixXd hessian = directions.transpose() * here.hessian * directions;
    const Vector step = directions * hessian.ldlt().solve(directions.transpose() * here.gradient);
    if (!(step.dot(here.gradient) > tuning.blend.least_gain)) break;
    const Expansion there = expand(lists, at - length * step, prior);
    if (there.loss < here.loss) {
      at -= length * step;
      here = there;
      length = 1;
    } else {
      length /= 2;
    }
  }
  return at;
}

double measure(Lists lists, const Blend& blend, Goal goal) {
  Tally tally;
  std::vector<float> scores;
  for (const HeldOutList& list : lists) {
    score_all(list, blend, scores);
    const uint32_t answer =
        list.labels.empty() ? no_id : list.labels[std::ranges::max_element(scores) - scores.begin()];
    tally.add(list.is_true(answer) ? answer : list.truth, answer);
  }
  return goal == Goal::accuracy ? tally.measures().accuracy : tally.measures().macro_f1;
}

Blend best_for_goal(Lists lists, const Blend& likeliest, Goal goal) {
  struct Try {
    Blend blend;
    double distance;
    double score = 0;
  };
  std::vector<Try> tries;
  for (const float svm_factor : tuning.blend.svm_factors) {
    for (const float correction : tuning.blend.size_corrections) {
      Blend blend = likeliest;
      blend.svm *= svm_factor;
      blend.log_size += correction;
      tries.push_back({blend, std::abs(blend.svm - likeliest.svm) + tuning.blend.size_distance * std::abs(correction)});
    }
  }
  const double toll = tuning.blend.toll / std::sqrt(static_cast<double>(lists.size() + 1));
  parallel_for(tries.size(), 1, [&](size_t index) {
    tries[index].score = measure(lists, tries[index].blend, goal) - toll * tries[index].distance;
  });
  return std::max_element(tries.begin(), tries.end(), [](const Try& a, const Try& b) { return a.score < b.score; })
      ->blend;
}

}  // namespace

Blend choose_blend(Lists all, Goal goal, double caution, const Blend& prior) {
  std::vector<HeldOutList> lists;
  std::ranges::copy_if(all, std::back_inserter(lists), [](const HeldOutList& list) { return !list.is_alone; });
  const auto holds_truth = [](const HeldOutList& list) {
    return std::ranges::any_of(list.labels, [&](uint32_t label) { return list.is_true(label); });
  };
  if (std::none_of(lists.begin(), lists.end(), holds_truth)) return prior;
  const Matrix axes = Matrix::Identity();
  const Vector start = vector_of(prior);
  const Vector untaught = most_likely(lists, start, axes(Eigen::all, {cosine, outside, meaning, label}), start);
  Vector likeliest =
      most_likely(lists, untaught, axes(Eigen::all, {network, cosine, log_size, outside, meaning, label}), start);
  const Vector with_svms = most_likely(lists, likeliest, axes, start);
  if (with_svms[svm] > 0 &&
      expand(lists, likeliest, start).loss - expand(lists, with_svms, start).loss > tuning.blend.significant_gain)
    likeliest = with_svms;

  const bool has_sets = !lists[0].set.empty();
  const Vector best = has_sets ? likeliest : vector_of(best_for_goal(lists, blend_of(likeliest), goal));
  Vector chosen = (1 - caution) * best + caution * untaught;
  if (has_sets) goal = Goal::accuracy;
  const bool is_untaught_sane = untaught[cosine] > 0 || untaught[meaning] > 0;
  if (measure(lists, blend_of(chosen), goal) < measure(lists, blend_of(untaught), goal) ||
      !(is_untaught_sane || chosen[network] > 0)) {
    return is_untaught_sane ? blend_of(untaught) : prior;
  }
  Eigen::Matrix<double, axis_count, 2> scale_and_shift;
  scale_and_shift << chosen - chosen[outside] * axes.col(outside), axes.col(outside);
  const Vector calibrated = most_likely(all, chosen, scale_and_shift, start);
  return blend_of(calibrated.dot(scale_and_shift.col(0)) > 0 ? calibrated : chosen);
}

Blend Blend::with_vectors(bool has_taxonomy) {
  // Chosen on held-out rows. Meaning is mostly worth more than this, but not where a code or a name decides.
  if (has_taxonomy) return {.cosine = 8, .outside = 3.5F, .meaning = 2.5F};
  return {.cosine = 8, .outside = 2, .meaning = 5, .label = 4};
}

Blend Blend::for_sets() const {
  // A cosine of 0.4 is then as likely right as wrong.
  constexpr float further = 2;
  Blend stricter = *this;
  stricter.outside += further;
  return stricter;
}

void Blend::save(ModelWriter& writer, const std::string& name) const {
  writer.put_array(name, std::array{network, cosine, svm, log_size, outside});
  if (weighs_vectors()) writer.put_array(name + ".vectors", std::array{meaning, label});
}

Blend Blend::load(const ModelReader& reader, const std::string& name) {
  const auto first = reader.value<std::array<float, 5>>(name);
  const auto last =
      reader.has(name + ".vectors") ? reader.value<std::array<float, 2>>(name + ".vectors") : std::array<float, 2>();
  return {first[0], first[1], first[2], first[3], first[4], last[0], last[1]};
}

std::vector<Scored> ranking_of(const HeldOutList& list, const Blend& blend) {
  std::vector<float> chances;
  find_chances(list, blend, chances);
  std::vector<Scored> ranking;
  ranking.reserve(chances.size());
  for (size_t place = 0; place < chances.size(); ++place) ranking.push_back({list.labels[place], chances[place]});
  sort_by_score(ranking);
  return ranking;
}

std::vector<Confidence> answer_held_out(Lists lists, const Blend& blend) {
  std::vector<Confidence> answers;
  std::vector<float> scores;
  for (const HeldOutList& list : lists) {
    score_all(list, blend, scores);
    const size_t best = std::max_element(scores.begin(), scores.end()) - scores.begin();
    find_chances(list, blend, scores);
    answers.push_back(scores.empty() ? Confidence{0, 0}
                                     : Confidence{scores[best], list.is_true(list.labels[best]) ? 1U : 0U});
  }
  sort_by_confidence(answers);
  return answers;
}

}  // namespace dyad
