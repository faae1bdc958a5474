#include "experiments/report/standings.h"

#include <cmath>
#include <numeric>

#include "core/base/strings.h"
#include "experiments/rank_tests.h"
#include "experiments/report/table_parts.h"

namespace dyad {
namespace {

/// Means over seeds, and their differences, are equal if only the rounding of their sums tells them apart.
double settled(double value) { return std::round(value * 1e12) / 1e12; }

void add_measured(const std::vector<std::span<const Summary>>& sets, Standings& standings) {
  std::map<std::string, size_t> places;
  for (size_t set = 0; set < sets.size(); ++set) {
    for (const Summary& row : sets[set]) {
      const auto [place, is_new] = places.emplace(row.method, standings.methods.size());
      if (is_new) standings.methods.push_back({row.method_name});
      Standing& method = standings.methods[place->second];
      method.rows.resize(sets.size());
      method.values.resize(sets.size());
      method.rows[set] = &row;
      if (row.figures.contains(standings.measure)) method.values[set] = row.figures.at(standings.measure).mean;
    }
  }
}

void add_published(const std::vector<Summary>& summaries, Standings& standings) {
  for (const PublishedFigures& rival : published_rivals_in(summaries)) {
    Standing method{rival.name, true, standings.datasets};
    bool has_any = false;
    for (const Summary* dataset : standings.datasets) {
      const std::string printed = published_figure(*dataset, rival.name, standings.measure);
      has_any = has_any || !printed.empty();
      const std::string bare = replace_all(printed, "%", " ");
      std::string_view words = bare;
      const std::optional<double> percent = parse_number<double>(take_token(words));
      method.values.push_back(percent ? std::optional(*percent / column_of(standings.measure).scale) : std::nullopt);
    }
    if (has_any) standings.methods.push_back(std::move(method));
  }
}

/// The methods that were run and have every value, with those values.
using Ranked = std::vector<std::pair<Standing*, std::vector<double>>>;

Ranked add_means(Standings& standings) {
  Ranked ranked;
  for (Standing& method : standings.methods) {
    std::vector<double> values;
    for (const std::optional<double>& value : method.values) {
      if (value) values.push_back(*value);
    }
    if (values.size() < standings.datasets.size()) continue;
    method.mean = std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
    if (!method.is_published) ranked.emplace_back(&method, values);
  }
  return ranked;
}

void add_ranks(const Ranked& ranked, size_t sets) {
  std::vector<double> sums(ranked.size());
  for (size_t set = 0; set < sets; ++set) {
    std::vector<double> losses;
    for (const auto& method : ranked) losses.push_back(-settled(method.second[set]));
    const std::vector<double> ranks = midranks(losses);
    std::transform(ranks.begin(), ranks.end(), sums.begin(), sums.begin(), std::plus());
  }
  for (size_t place = 0; place < ranked.size(); ++place)
    ranked[place].first->mean_rank = sums[place] / static_cast<double>(sets);
}

void add_tests(Ranked others, Standings& standings) {
  const auto first = std::min_element(others.begin(), others.end(), [](const auto& a, const auto& b) {
    return std::tie(a.first->mean_rank, b.first->mean) < std::tie(b.first->mean_rank, a.first->mean);
  });
  const auto [leader, leading_values] = *first;
  others.erase(first);
  standings.leader = leader - standings.methods.data();
  std::vector<double> p_values;
  for (auto& [method, differences] : others) {
    for (size_t set = 0; set < differences.size(); ++set)
      differences[set] = settled(differences[set] - leading_values[set]);
    p_values.push_back(wilcoxon_p(differences));
  }
  p_values = holm_adjusted(p_values);
  for (size_t place = 0; place < others.size(); ++place) others[place].first->p = p_values[place];
}

bool are_independent(const std::vector<const Summary*>& datasets) {
  std::set<std::string> origins;
  for (const Summary* row : datasets)
    origins.insert(row->curve.is_null() ? row->dataset : row->curve.value("series", ""));
  return origins.size() == datasets.size();
}

}  // namespace

Standings rank_methods(const std::vector<Summary>& summaries, const std::string& measure) {
  Standings standings{measure};
  std::vector<std::span<const Summary>> sets = by_dataset(summaries);
  standings.without_result = std::erase_if(sets, [](std::span<const Summary> rows) {
    return std::all_of(rows.begin(), rows.end(), [](const Summary& row) { return row.figures.empty(); });
  });
  for (const std::span<const Summary> rows : sets) standings.datasets.push_back(rows.data());
  add_measured(sets, standings);
  add_published(summaries, standings);
  const Ranked ranked = add_means(standings);
  add_ranks(ranked, sets.size());
  standings.are_independent = are_independent(standings.datasets);
  if (ranked.size() > 1 && standings.are_independent) add_tests(ranked, standings);
  return standings;
}

}  // namespace dyad
