#pragma once

#include <span>
#include <vector>

// Tests that assume no distribution. Each gives a two-sided p, and takes ties as they are.
namespace dyad {

/// From 1 for the least; equal values share the mean of their ranks.
std::vector<double> midranks(std::span<const double> values);

/// Mann and Whitney's test of two samples: exact for up to 60 values together, and beyond that by the normal curve.
double mann_whitney_p(std::span<const double> a, std::span<const double> b);

/// Wilcoxon's exact signed-rank test of paired differences. Those of 0 are left out.
double wilcoxon_p(std::span<const double> differences);

/// Holm's adjustment for having made all these tests.
std::vector<double> holm_adjusted(std::span<const double> p_values);

/// The fewest pairs with which one of so many signed-rank tests can reach `level` after Holm's adjustment.
size_t fewest_pairs(size_t tests, double level);

}  // namespace dyad
