#include "baselines/lp_svm/solver.h"

#include <algorithm>
#include <cmath>

#include "baselines/lp_svm/class_vectors.h"
#include "baselines/lp_svm/class_weights.h"
#include "baselines/lp_svm/row_problem.h"
#include "core/base/random.h"
#include "core/index/top_selector.h"

namespace dyad::lp {
namespace {

/// Rows whose new rivals are sought together, with the weights held still, so that threads can share the search.
constexpr size_t rows_per_block = 128;
constexpr size_t rows_per_task = 64;
/// A search of all classes costs several passes over the working sets, so those grow quickly.
constexpr size_t fewest_new_rivals = 8;
constexpr size_t new_rivals_for_each_kept = 2;
/// Polishing divides a sweep's gap by this, for the next sweep's new rivals would undo more.
constexpr double polishing_gain = 10;
/// From so many times the gap that is wanted, it goes all the way, which often spares a sweep.
constexpr double finishing_gain = 100;
constexpr size_t most_polishing_passes = 10;

/// The classes that a row's α may be non-zero for; its own class is first.
struct WorkingSet {
  std::vector<uint32_t> labels;
  std::vector<float> alphas;
};

class Solver {
 public:
  Solver(const Dataset& data, const Parameters& parameters)
      : data_(data),
        parameters_(parameters),
        beta_(data.class_count, parameters.p, parameters.tolerance),
        squared_lengths_(data.class_count),
        sets_(data.size()),
        gaps_(data.size()),
        random_(parameters.seed) {
    const bool is_dense = 2 * data.rows.ids.size() > data.size() * data.term_count();
    const auto make_for_text = data.class_count <= narrow_classes ? make_narrow_vectors : make_sparse_vectors;
    vectors_ = (is_dense ? make_dense_vectors : make_for_text)(data.rows, data.class_count);
    for (uint32_t row = 0; row < data.size(); ++row) {
      row_lengths_.push_back(squared_length(data.rows[row]));
      sets_[row] = {{data.labels[row]}, {0}};
      if (data.class_count > 1 && row_lengths_[row] > 0) order_.push_back(row);
    }
    // An empty row has a loss of 1 whatever the weights, and an α of C that moves none of them.
    empty_rows_cost_ = data.class_count == 1 ? 0 : parameters.cost * static_cast<double>(data.size() - order_.size());
    own_alphas_ = empty_rows_cost_;
  }

  Solution run() {
    Solution solution;
    while (!solution.converged && solution.rounds < parameters_.max_rounds) {
      if (solution.rounds++ > 0) beta_.update(squared_lengths_);
      const double gap = sweep() + beta_.gap(squared_lengths_);
      const double scale = std::max(dual(), 0.0) + gap;
      const double left = polish(gap, parameters_.tolerance * scale / 2) + beta_.gap(squared_lengths_);
      parameters_.on_round(scale > 0 ? gap / scale : 0);
      // The working sets show only part of the gap; the exact test costs a pass, so it waits for them.
      if (left > parameters_.tolerance * scale && solution.rounds < parameters_.max_rounds) continue;
      solution.objectives = evaluate();
      solution.converged = solution.objectives.relative_gap() <= parameters_.tolerance;
    }
    sets_ = {};
    solution.beta = beta_.values();
    solution.weights = vectors_->take_scaled(solution.beta);
    return solution;
  }

 private:
  double dual() const { return own_alphas_ - beta_.conjugate(squared_lengths_); }

  double slack(const WorkingSet& set, size_t place) const {
    return std::max(0.0, (place == 0 ? parameters_.cost : 0) - set.alphas[place]);
  }

  /// Calls `visit(row, gradient of every class)` in parallel.
  template <class Visit>
  void with_gradients(std::span<const uint32_t> rows, const Visit& visit) {
    const std::vector<double>& beta = beta_.values();
    parallel_ranges(rows.size(), rows_per_task, [&](size_t begin, size_t end) {
      vectors_->multiply_all(rows.subspan(begin, end - begin), [&](size_t place, std::span<float> products) {
        for (size_t label = 0; parameters_.p < 2 && label < products.size(); ++label) {
          products[label] *= static_cast<float>(beta[label]);
        }
        // Taking 1 from the own class, not adding it to the rest, shifts all alike and keeps small scores exact.
        products[data_.labels[rows[begin + place]]] -= 1;
        visit(rows[begin + place], products);
      });
    });
  }

  /// Drops the classes that have no α, adds those that most violate the margin, and notes the row's gap.
  void renew_working_set(uint32_t row, std::span<float> gradients) {
    WorkingSet& set = sets_[row];
    float lowest = INFINITY;
    float highest = -INFINITY;
    double weighted = 0;
    size_t kept = 0;
    for (size_t place = 0; place < set.labels.size(); ++place) {
      if (place > 0 && set.alphas[place] == 0) continue;
      const float gradient = std::exchange(gradients[set.labels[place]], -INFINITY);
      highest = std::max(highest, gradient);
      if (slack(set, place) > 0) lowest = std::min(lowest, gradient);
      weighted += slack(set, place) * gradient;
      set.labels[kept] = set.labels[place];
      set.alphas[kept++] = set.alphas[place];
    }
    set.labels.resize(kept);
    for (const Scored& rival :
         selectors_.local().select(gradients, std::max(fewest_new_rivals, new_rivals_for_each_kept * kept))) {
      if (rival.score <= lowest) break;
      highest = std::max(highest, rival.score);
      set.labels.push_back(rival.label);
    }
    set.alphas.resize(kept);
    set.alphas.resize(set.labels.size());
    gaps_[row] = std::max(0.0, parameters_.cost * highest - weighted);
  }

  /// Solves one row over its working set, and returns the gap that it had.
  double improve(uint32_t row) {
    WorkingSet& set = sets_[row];
    const size_t size = set.labels.size();
    products_.resize(size);
    variables_.resize(size);
    vectors_->multiply(row, set.labels, products_);
    for (size_t place = 0; place < size; ++place) {
      const double beta = beta_.values()[set.labels[place]];
      variables_[place] = {slack(set, place), beta * products_[place] - (place == 0 ? 1 : 0),
                           1 / (beta * row_lengths_[row])};
    }
    const double gap = row_gap(variables_);
    if (gap <= 0) return 0;
    solve_row(variables_, parameters_.cost);

    moved_.clear();
    steps_.clear();
    own_alphas_ -= set.alphas[0];
    for (size_t place = 0; place < size; ++place) {
      const auto alpha = static_cast<float>((place == 0 ? parameters_.cost : 0) - variables_[place].slack);
      const float step = alpha - std::exchange(set.alphas[place], alpha);
      if (step == 0) continue;
      moved_.push_back(set.labels[place]);
      steps_.push_back(step);
      squared_lengths_[moved_.back()] += step * (2 * products_[place] + step * row_lengths_[row]);
    }
    own_alphas_ += set.alphas[0];
    vectors_->add(row, moved_, steps_);
    return gap;
  }

  /// One pass over all rows and all classes. Returns the sum of the gaps that it met.
  double sweep() {
    random_.shuffle(order_);
    double gap = 0;
    for (size_t begin = 0; begin < order_.size(); begin += rows_per_block) {
      const auto block = std::span(order_).subspan(begin, std::min(rows_per_block, order_.size() - begin));
      with_gradients(block, [&](uint32_t row, std::span<float> gradients) { renew_working_set(row, gradients); });
      for (const uint32_t row : block) {
        gap += gaps_[row];
        if (gaps_[row] > 0) improve(row);
      }
    }
    return gap;
  }

  /// Cheap passes over the working sets alone, shrinking away the rows that are nearly optimal.
  double polish(double swept_gap, double enough) {
    std::vector<uint32_t> rows;
    std::copy_if(order_.begin(), order_.end(), std::back_inserter(rows),
                 [&](uint32_t row) { return sets_[row].labels.size() > 1; });
    const double usual_goal = swept_gap < finishing_gain * enough ? 0 : swept_gap / polishing_gain;
    const double goal = std::max({usual_goal, beta_.gap(squared_lengths_), enough});
    const double negligible = goal / 2 / static_cast<double>(rows.size() + 1);
    double gap = swept_gap;
    for (size_t pass = 0; pass < most_polishing_passes && gap > goal; ++pass) {
      random_.shuffle(rows);
      gap = 0;
      for (const uint32_t row : rows) gap += gaps_[row] = improve(row);
      std::erase_if(rows, [&](uint32_t row) { return gaps_[row] <= negligible; });
    }
    return gap;
  }

  Objectives evaluate() {
    squared_lengths_ = vectors_->squared_lengths();
    std::vector<double> losses(data_.size());
    with_gradients(order_, [&](uint32_t row, std::span<float> gradients) {
      losses[row] = double{selectors_.local().select(gradients, 1)[0].score} - gradients[data_.labels[row]];
    });
    const double loss = std::accumulate(losses.begin(), losses.end(), 0.0);
    return {beta_.regulariser(squared_lengths_) + parameters_.cost * loss + empty_rows_cost_, dual()};
  }

  const Dataset& data_;
  const Parameters& parameters_;
  std::unique_ptr<ClassVectors> vectors_;
  ClassWeights beta_;
  std::vector<double> squared_lengths_;  // ‖u_j‖²
  std::vector<double> row_lengths_;      // ‖x_i‖²
  double own_alphas_ = 0;                // Σ α_{i,y_i}
  double empty_rows_cost_ = 0;
  std::vector<WorkingSet> sets_;
  std::vector<double> gaps_;
  std::vector<uint32_t> order_;
  Random random_;

  PerThread<TopSelector> selectors_;
  std::vector<float> products_;
  std::vector<Variable> variables_;
  std::vector<uint32_t> moved_;
  std::vector<float> steps_;
};

}  // namespace

Solution solve(const Dataset& data, const Parameters& parameters) { return Solver(data, parameters).run(); }

}  // namespace dyad::lp
