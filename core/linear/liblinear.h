#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "core/data/sparse.h"

struct feature_node;

// The one place that calls LIBLINEAR.
namespace dyad::liblinear {

/// LIBLINEAR's own solver numbers.
inline constexpr int squared_hinge_primal = 2;
inline constexpr int crammer_singer = 4;

/// Whether the solver draws from the C library's global rand(), so that two cannot run in one process at once.
constexpr bool uses_global_random(int solver) { return solver != 0 && solver != squared_hinge_primal; }

/// Whether something that LIBLINEAR printed means that it gave up. From version 2.42 on, a dual solver at its cap
/// hands over to a primal one, which goes on to converge.
bool tells_of_stopping_short(std::string_view message);

struct Parameters {
  int solver = squared_hinge_primal;
  double cost = 1;
  /// 0 gives the default of liblinear-train for the solver.
  double tolerance = 0;
  uint64_t seed = 0;
};

struct Solution {
  /// Column by column, the bias last. A binary problem has one weight a column; Crammer-Singer has one a class.
  std::span<const double> weights;
  std::shared_ptr<const void> owner;
  bool reached_iteration_cap = false;
};

/// Rows in LIBLINEAR's layout, which many solvers may read at once.
class Problem {
 public:
  /// A positive `bias` is appended to every row as one more column.
  Problem(const SparseRows& rows, double bias);
  /// Dense rows of `columns` values each, with no bias.
  Problem(std::span<const float> values, size_t columns);
  ~Problem();

  /// The targets are +1 and -1, and the weights score the +1 rows high.
  Solution solve_binary(std::span<const double> targets, const Parameters& parameters) const;

  /// Every class from 0 up must have a row. The weights of a column are in the order of the classes.
  Solution solve_crammer_singer(std::span<const uint32_t> labels, const Parameters& parameters) const;

  /// What the rows cost in this layout.
  static double bytes_needed(double rows, double entries);

 private:
  Solution solve(std::vector<double> targets, std::vector<feature_node*> rows, const Parameters& parameters) const;

  std::vector<feature_node> nodes_;
  std::vector<feature_node*> rows_;
  int columns_;
  double bias_ = -1;
};

int version();

}  // namespace dyad::liblinear
