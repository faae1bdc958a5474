#include "baselines/lp_svm/row_problem.h"

#include <algorithm>
#include <cmath>

namespace dyad::lp {

double row_gap(std::span<const Variable> variables) {
  double highest = -INFINITY;
  for (const Variable& variable : variables) highest = std::max(highest, variable.gradient);
  double gap = 0;
  for (const Variable& variable : variables) gap += variable.slack * (highest - variable.gradient);
  return gap;
}

// The new slacks are max(0, slack + mobility (gradient - level)), for the level at which they sum to C. Solving for
// the level over the classes that are still positive raises it each time, and ends after a few steps with no sort.
double solve_row(std::span<Variable> variables, double cost) {
  const auto slack_at = [](const Variable& variable, double level) {
    return variable.slack + variable.mobility * (variable.gradient - level);
  };
  double level = -INFINITY;
  for (;;) {
    double excess = -cost;
    double mobility = 0;
    for (const Variable& variable : variables) {
      if (slack_at(variable, level) <= 0) continue;
      excess += slack_at(variable, 0);
      mobility += variable.mobility;
    }
    if (!(mobility > 0 && excess / mobility > level)) break;
    level = excess / mobility;
  }
  double sum = 0;
  for (const Variable& variable : variables) sum += std::max(0.0, slack_at(variable, level));
  // With a huge mobility, rounding can leave the sum off C.
  for (Variable& variable : variables) {
    if (sum > 0) variable.slack = std::max(0.0, slack_at(variable, level)) * (cost / sum);
  }
  return level;
}

}  // namespace dyad::lp
