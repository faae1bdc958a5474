#include "experiments/compare/comparison.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/base/error.h"
#include "core/base/strings.h"
#include "experiments/rank_tests.h"
#include "experiments/suite/table_spec.h"

namespace dyad {
namespace {

/// How far a figure may move: by `share` of itself and `margin` more.
struct Rule {
  double share;
  double margin = 0;
  bool higher_is_better = false;
};

Rule rule_for(const std::string& measure) {
  if (measure == "succeeded") return {0, 0, true};
  if (std::ranges::count(quality_measures(), measure) > 0) return {0, 0.005, true};
  if (measure == "peak_bytes") return {0.15, 8 << 20};
  if (measure == "instructions") return {0.03};
  return {measure.ends_with("_seconds") ? 0.1 : 0.01};
}

double typical(std::vector<double> values, bool is_time) {
  if (!is_time) return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
  std::sort(values.begin(), values.end());
  return (values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2;
}

const std::vector<double>* find(const Samples& samples, const std::string& subject, const std::string& measure) {
  const auto figures = samples.values.find(subject);
  return figures == samples.values.end() || !figures->second.contains(measure) ? nullptr : &figures->second.at(measure);
}

}  // namespace

bool differ_significantly(std::span<const double> a, std::span<const double> b) {
  constexpr double level = 0.05;
  return mann_whitney_p(a, b) <= level;
}

Comparison compare(const Samples& before, const Samples& after) {
  if (before.is_folder != after.is_folder) fail("a result folder cannot be compared with a benchmark file");
  Comparison comparison;
  std::string rows;
  size_t steady = 0;
  size_t unlike = 0;
  for (const auto& [subject, figures] : before.values) {
    for (const auto& [measure, old_values] : figures) {
      const bool is_time = measure.ends_with("_seconds");
      if (is_time ? before.processor != after.processor
                  : measure == "instructions" && before.toolchain != after.toolchain) {
        ++unlike;
        continue;
      }
      const std::vector<double>* new_values = find(after, subject, measure);
      const double old = typical(old_values, is_time);
      const double now = new_values == nullptr ? old : typical(*new_values, is_time);
      const Rule rule = rule_for(measure);
      if (new_values != nullptr && (std::abs(now - old) <= rule.share * old + rule.margin ||
                                    (is_time && !differ_significantly(old_values, *new_values)))) {
        ++steady;
        continue;
      }
      const bool is_worse = new_values == nullptr || (now > old) != rule.higher_is_better;
      comparison.regressions += is_worse ? 1 : 0;
      rows += fmt::format(
          "| {} | {} | {:.4g} | {} | {} |\n", replace_all(tsv_cell(subject), "|", "\\|"), measure, old,
          new_values == nullptr ? "missing | " : fmt::format("{:.4g} | {:+.1f}%", now, 100 * (now / old - 1)),
          is_worse ? "**worse**" : "better");
    }
  }
  if (!rows.empty())
    comparison.markdown = "| Subject | Measure | A | B | Change | Verdict |\n|---|---|--:|--:|--:|---|\n" + rows + "\n";
  comparison.markdown +=
      fmt::format("{} within bounds, {} worse.\n", count_of(steady, "figure"), comparison.regressions);
  if (unlike > 0)
    comparison.markdown +=
        fmt::format("{} not compared: the processor or the toolchain differs.\n", count_of(unlike, "figure"));
  for (const auto& entry : after.values) {
    if (!before.values.contains(entry.first)) comparison.markdown += fmt::format("New in B: {}.\n", entry.first);
  }
  return comparison;
}

}  // namespace dyad
