#pragma once

#include <span>

namespace dyad::lp {

/// One class in the dual problem of one row.
struct Variable {
  /// The room below the bound: C [j = y] - α_j, never negative. These sum to C.
  double slack;
  /// ⟨w_j, x⟩ + [j ≠ y].
  double gradient;
  /// 1 / (β_j ‖x‖²).
  double mobility;
};

/// The row's share of the duality gap, as far as these classes show it.
double row_gap(std::span<const Variable> variables);

/// Moves the slacks to the row's exact optimum, and returns the gradient that all classes with slack then share.
double solve_row(std::span<Variable> variables, double cost);

}  // namespace dyad::lp
