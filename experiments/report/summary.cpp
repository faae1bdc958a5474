#include "experiments/report/summary.h"

#include <cmath>
#include <numeric>

#include "core/base/error.h"
#include "core/base/strings.h"
#include "core/evaluation/bootstrap.h"
#include "experiments/ranking_json.h"
#include "experiments/suite/table_spec.h"
#include "experiments/trial/scoring.h"

namespace dyad {
namespace {

using Seeds = std::span<const Record>;

std::string short_failure(const Record& record) {
  const std::string state = record["status"];
  if (record.contains("slurm_limit"))
    return fmt::format("{} (Slurm's {})", replace_all(state, "_", " "), record.value("slurm_limit", ""));
  if (state == status::over_time && record["limits"]["seconds"] > 0)
    return fmt::format("over {:g} s", record["limits"].value("seconds", 0.0));
  if (state == status::over_memory && record["limits"]["memory_bytes"] > 0)
    return "over " + format_bytes(record["limits"]["memory_bytes"]);
  if (state == status::too_large) return "needs " + format_bytes(record["bytes_needed"]);
  return replace_all(state, "_", " ");
}

std::optional<Figure> average(Seeds seeds, const std::string& name) {
  std::vector<double> values;
  for (const Record& record : seeds) {
    if (!record.contains(name) || !record[name].is_number()) return std::nullopt;
    values.push_back(record[name]);
  }
  const auto count = static_cast<double>(values.size());
  Figure figure{std::accumulate(values.begin(), values.end(), 0.0) / count, {}};
  double squares = 0;
  for (const double value : values) squares += (value - figure.mean) * (value - figure.mean);
  if (count > 1) figure.deviation = std::sqrt(squares / (count - 1));
  return figure;
}

/// The options that have another value at every point while some other option groups the points, as C does under p in a
/// list of joint points. A curve along one would jump from group to group.
std::set<std::string> nested_options(const Json& tried) {
  std::map<std::string, std::set<std::string>> values;
  for (const Json& point : tried) {
    for (const auto& [option, text] : point["options"].get<Settings>()) values[option].insert(text);
  }
  std::set<std::string> nested;
  bool has_groups = false;
  for (const auto& [option, distinct] : values) {
    if (distinct.size() == tried.size()) nested.insert(option);
    has_groups = has_groups || (distinct.size() > 1 && distinct.size() < tried.size());
  }
  return has_groups ? nested : std::set<std::string>();
}

void add_held_out_scores(Seeds seeds, Summary& summary) {
  for (const Record& record : seeds) {
    if (!record.contains("selection") || record["selection"].is_null()) continue;
    summary.selected_on = record["selection"]["measure"];
    std::map<std::pair<std::string, double>, double> best;
    const std::set<std::string> nested = nested_options(record["selection"]["tried"]);
    for (const Json& point : record["selection"]["tried"]) {
      for (const auto& [option, text] : point["options"].get<Settings>()) {
        const std::optional<double> value = parse_number<double>(text);
        if (value && std::isfinite(*value) && point["score"].is_number() && !nested.contains(option))
          best[{option, *value}] = std::max<double>(best[{option, *value}], point["score"]);
      }
    }
    for (const auto& [place, score] : best)
      summary.held_out_scores[place.first][place.second] += score / static_cast<double>(seeds.size());
  }
}

/// `series` is the sweep or the curve that added to the name, or null.
Name name_in(const Json& cell, const std::string& field, const Json& series) {
  return {cell[field], cell.value(field + "_latex", ""),
          series.is_null() ? std::string::npos : series.value("series", "").size()};
}

Summary place_of(const Record& record) {
  const Json& cell = record["cell"];
  Summary summary{};
  summary.dataset = cell["dataset"];
  summary.method = cell["method"];
  summary.synthetic = cell["synthetic"];
  summary.sweep = record.value("sweep", Json());
  summary.curve = record.value("curve", Json());
  summary.dataset_name = name_in(cell, "dataset", summary.curve).followed_by(summary.synthetic ? " (synthetic)" : "");
  summary.method_name = name_in(cell, "method", summary.sweep);
  summary.published = record.value("published", Settings());
  for (const Json& rival : record.value("published_rivals", Json::array()))
    summary.published_rivals.push_back({{rival["name"], rival["latex"]}, rival["source"], rival["figures"]});
  return summary;
}

Summary summary_of(Seeds seeds) {
  const auto failed = std::find_if_not(seeds.begin(), seeds.end(), is_ok);
  const Record& record = failed == seeds.end() ? seeds[0] : *failed;
  Summary summary = place_of(record);
  summary.seeds = seeds.size();
  summary.threads = record["threads"];
  summary.cpu = record["provenance"]["cpu"];
  summary.chosen = chosen_points(seeds);
  summary.status = record["status"];
  summary.reason = record["reason"];
  if (!is_ok(record)) {
    summary.failure = short_failure(record);
    return summary;
  }
  add_held_out_scores(seeds, summary);
  summary.failed_points = describe_failed_points(seeds);
  for (const Record& seed : seeds) {
    summary.shared_machine = summary.shared_machine || seed.value("shared_machine", Json()) == true;
    summary.warnings.merge(seed.value("warnings", std::set<std::string>()));
  }
  for (const Column& column : figure_columns()) {
    if (const auto figure = average(seeds, column.figure)) summary.figures[column.figure] = *figure;
  }
  summary.has_label_sets =
      summary.figures.contains(usual_set_measure) && std::ranges::any_of(seeds, measures_label_sets);
  return summary;
}

/// Empty if a seed has none.
std::vector<double> mean_resamples(Seeds seeds, const std::string& measure) {
  std::vector<std::vector<double>> by_seed;
  for (const Record& record : seeds) {
    const bool is_accuracy = measure == usual_set_measure && !measures_label_sets(record);
    by_seed.push_back(decode_resamples(record["resamples"].value(is_accuracy ? usual_measure : measure, "")));
  }
  return resample_seeds(by_seed);
}

void mark_leaders(std::vector<Summary>& summaries, const std::vector<Seeds>& seeds, const std::string& measure) {
  std::map<std::string, size_t> best;
  for (size_t row = 0; row < summaries.size(); ++row) {
    if (!summaries[row].figures.contains(measure)) continue;
    size_t& leader = best.emplace(summaries[row].dataset, row).first->second;
    if (summaries[row].figures[measure].mean > summaries[leader].figures[measure].mean) leader = row;
  }
  for (size_t row = 0; row < summaries.size(); ++row) {
    if (!summaries[row].figures.contains(measure)) continue;
    const std::vector<double> own = mean_resamples(seeds[row], measure);
    summaries[row].figures[measure].is_leading =
        !own.empty() && !is_significantly_ahead(mean_resamples(seeds[best[summaries[row].dataset]], measure), own);
  }
}

}  // namespace

std::vector<Record> load_results(const std::filesystem::path& folder) {
  std::vector<Record> records;
  for (const auto& path : record_files(folder / "records")) {
    records.push_back(load_record(path));
    if (!records.back().contains("cell")) fail("{}: this is a trial on held-out rows, not a result", path.native());
  }
  if (records.empty()) fail("{}: there are no records", (folder / "records").native());
  const auto place = [](const Record& record) {
    const Json& cell = record["cell"];
    return std::tie(cell["suite"], cell["dataset_place"], cell["dataset"], cell["method_place"], cell["method"],
                    record["seed"]);
  };
  std::stable_sort(records.begin(), records.end(),
                   [&](const Record& a, const Record& b) { return place(a) < place(b); });
  return records;
}

std::vector<Summary> summarise(const std::vector<Record>& results) {
  std::vector<Seeds> seeds;
  std::vector<Summary> summaries;
  for (auto begin = results.begin(); begin != results.end();) {
    const auto end =
        std::find_if(begin, results.end(), [&](const Record& record) { return record["cell"] != (*begin)["cell"]; });
    summaries.push_back(summary_of(seeds.emplace_back(begin, end)));
    begin = end;
  }
  for (const std::string& measure : quality_measures()) mark_leaders(summaries, seeds, measure);
  return summaries;
}

std::vector<std::span<const Summary>> by_dataset(const std::vector<Summary>& summaries) {
  std::vector<std::span<const Summary>> groups;
  for (auto begin = summaries.begin(); begin != summaries.end(); begin += std::ssize(groups.back())) {
    groups.emplace_back(
        begin, std::find_if(begin, summaries.end(), [&](const Summary& row) { return row.dataset != begin->dataset; }));
  }
  return groups;
}

}  // namespace dyad
