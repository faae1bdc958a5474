#include "baselines/pd_sparse/solver.h"

#include <array>
#include <atomic>
#include <cmath>

namespace dyad::pd {

Solver::Solver(const Dataset& data, double cost, double lambda, uint64_t seed)
    : data_(data),
      cost_(cost),
      random_(seed),
      weights_(data.term_count(), data.class_count, static_cast<float>(lambda)),
      scratch_([&data] { return Scratch{std::vector<float>(data.class_count)}; }) {
  for (const uint32_t label : data.labels) active_.push_back({{label, 0}});
}

uint32_t Solver::most_violating(uint32_t row, uint64_t draw) {
  auto& [scores, selector] = scratch_.local();
  weights_.score_all(data_.rows[row], scores);
  for (const Active& active : active_[row]) scores[active.label] = -INFINITY;
  const Scored best = selector.select(scores, 1)[0];
  if (std::isinf(best.score)) return no_id;
  // Most classes score 0. Always taking the first of them would make it every row's rival.
  const auto other = static_cast<uint32_t>(draw % scores.size());
  return scores[other] == best.score ? other : best.label;
}

void Solver::correct(uint32_t row, uint32_t newcomer) {
  const Row vector = data_.rows[row];
  const double squared = squared_length(vector);
  if (!(squared > 0)) return;
  std::vector<Active>& active = active_[row];
  if (newcomer != no_id) active.push_back({newcomer, 0});
  const auto bound = [&](size_t place) { return place == 0 ? cost_ : 0; };
  variables_.clear();
  for (size_t place = 0; place < active.size(); ++place) {
    variables_.push_back({bound(place) - active[place].alpha,
                          weights_.score(active[place].label, vector) + (place == 0 ? 0.0 : 1.0), 1 / squared});
  }
  lp::solve_row(variables_, cost_);
  for (size_t place = 0; place < active.size(); ++place) {
    const auto alpha = static_cast<float>(bound(place) - variables_[place].slack);
    if (const float change = alpha - std::exchange(active[place].alpha, alpha); change != 0)
      weights_.add(active[place].label, vector, change);
  }
  active.erase(std::remove_if(active.begin() + 1, active.end(), [](Active each) { return each.alpha == 0; }),
               active.end());
}

// A batch is searched in parallel with the weights held still, so that the result does not depend on the threads.
void Solver::pass(std::vector<uint32_t>& rows) {
  random_.shuffle(rows);
  std::array<uint32_t, 128> newcomers{};
  const size_t batch = std::clamp<size_t>(rows.size() / 256, 1, newcomers.size());
  for (size_t start = 0; start < rows.size(); start += batch) {
    const std::span<const uint32_t> some = std::span(rows).subspan(start, std::min(batch, rows.size() - start));
    const uint64_t seed = random_.next();
    parallel_for(some.size(), 16,
                 [&](size_t place) { newcomers[place] = most_violating(some[place], mix_bits(seed + place)); });
    for (size_t place = 0; place < some.size(); ++place) correct(some[place], newcomers[place]);
  }
}

size_t Solver::count_right(std::span<const uint32_t> rows) {
  std::atomic<size_t> right = 0;
  parallel_for(rows.size(), 64, [&](size_t place) {
    auto& [scores, selector] = scratch_.local();
    weights_.score_all(data_.rows[rows[place]], scores);
    if (selector.select(scores, 1)[0].label == data_.labels[rows[place]]) ++right;
  });
  return right;
}

}  // namespace dyad::pd
