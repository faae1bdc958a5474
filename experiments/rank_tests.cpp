#include "experiments/rank_tests.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace dyad {
namespace {

/// Counting takes the fourth power of this in steps, and past it the normal curve is close.
constexpr size_t most_counted = 60;

/// A midrank is whole when it is doubled.
size_t doubled(double rank) { return static_cast<size_t>(std::lround(2 * rank)); }

/// `ways` has the weight of each doubled rank sum; this is the share of it at least as far from `middle` as `found`.
double share_as_extreme(const std::vector<double>& ways, double middle, double found) {
  double extreme = 0;
  for (size_t sum = 0; sum < ways.size(); ++sum)
    extreme += std::abs(static_cast<double>(sum) / 2 - middle) >= std::abs(found - middle) ? ways[sum] : 0;
  return extreme / std::accumulate(ways.begin(), ways.end(), 0.0);
}

}  // namespace

std::vector<double> midranks(std::span<const double> values) {
  std::vector<double> sorted(values.begin(), values.end());
  std::sort(sorted.begin(), sorted.end());
  std::vector<double> ranks;
  for (const double value : values) {
    const auto [first, end] = std::equal_range(sorted.begin(), sorted.end(), value);
    ranks.push_back(static_cast<double>((first - sorted.begin()) + (end - sorted.begin()) + 1) / 2);
  }
  return ranks;
}

double mann_whitney_p(std::span<const double> a, std::span<const double> b) {
  std::vector<double> all(a.begin(), a.end());
  all.insert(all.end(), b.begin(), b.end());
  const std::vector<double> ranks = midranks(all);
  const auto count = static_cast<double>(all.size());
  const double found = std::accumulate(ranks.begin(), ranks.begin() + std::ssize(a), 0.0);
  const double middle = static_cast<double>(a.size()) * (count + 1) / 2;
  if (found == middle) return 1;
  if (all.size() > most_counted) {
    double squares = 0;
    for (const double rank : ranks) squares += std::pow(rank - (count + 1) / 2, 2);
    const double variance = static_cast<double>(a.size() * b.size()) * squares / (count * (count - 1));
    return std::erfc(std::abs(found - middle) / std::sqrt(2 * variance));
  }
  // By the number of ranks taken, and then by their doubled sum.
  std::vector<std::vector<double>> ways(a.size() + 1, std::vector<double>(all.size() * (all.size() + 1) + 1));
  ways[0][0] = 1;
  for (const double rank : ranks) {
    const size_t step = doubled(rank);
    for (size_t taken = a.size(); taken > 0; --taken) {
      for (size_t sum = step; sum < ways[taken].size(); ++sum) ways[taken][sum] += ways[taken - 1][sum - step];
    }
  }
  return share_as_extreme(ways.back(), middle, found);
}

double wilcoxon_p(std::span<const double> differences) {
  std::vector<double> signed_sizes(differences.begin(), differences.end());
  std::erase(signed_sizes, 0.0);
  std::vector<double> sizes(signed_sizes.size());
  std::transform(signed_sizes.begin(), signed_sizes.end(), sizes.begin(), [](double size) { return std::abs(size); });
  const std::vector<double> ranks = midranks(sizes);
  const size_t greatest = sizes.size() * (sizes.size() + 1);
  std::vector<double> chances(greatest + 1);
  chances[0] = 1;
  double found = 0;
  for (size_t pair = 0; pair < ranks.size(); ++pair) {
    found += signed_sizes[pair] > 0 ? ranks[pair] : 0;
    const size_t step = doubled(ranks[pair]);
    for (size_t sum = chances.size(); sum-- > 0;)
      chances[sum] = (chances[sum] + (sum >= step ? chances[sum - step] : 0)) / 2;
  }
  return share_as_extreme(chances, static_cast<double>(greatest) / 4, found);
}

std::vector<double> holm_adjusted(std::span<const double> p_values) {
  std::vector<size_t> order(p_values.size());
  std::iota(order.begin(), order.end(), 0);
  std::sort(order.begin(), order.end(), [&](size_t a, size_t b) { return p_values[a] < p_values[b]; });
  std::vector<double> adjusted(p_values.size());
  double so_far = 0;
  for (size_t place = 0; place < order.size(); ++place) {
    so_far = std::max(so_far, static_cast<double>(order.size() - place) * p_values[order[place]]);
    adjusted[order[place]] = std::min(so_far, 1.0);
  }
  return adjusted;
}

// Winning all of n pairs has p = 2 / 2^n.
size_t fewest_pairs(size_t tests, double level) {
  return static_cast<size_t>(std::ceil(std::log2(2 * static_cast<double>(tests) / level)));
}

}  // namespace dyad
