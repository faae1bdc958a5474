#include "experiments/run/cell_run.h"

#include <fmt/core.h>

#include <numeric>

namespace dyad {
namespace {

std::string name_of(const Cell& cell, const Settings& point, const std::string& rest) {
  return fmt::format("{} on {}{}{}, {}", cell.method().display, cell.dataset().display, point.empty() ? "" : ", ",
                     describe(point), rest);
}

/// How one point of the grid fared over the splits.
struct Standing {
  double score = 0;
  std::optional<Record> failure;
};

/// Absent while any trial is unknown.
std::optional<std::vector<Standing>> try_grid(const Cell& cell, uint64_t seed, const RecordFor& record_for) {
  const std::vector<Settings>& grid = cell.method().grid;
  // Points that can share a fit run one after another.
  std::multimap<Settings, size_t> order;
  for (size_t point = 0; point < grid.size(); ++point)
    order.emplace(trial_of(cell, grid[point], {}, seed).fit_options(), point);

  const std::vector<Split> splits = selection_splits(cell, seed);
  std::vector<Standing> standings(grid.size());
  bool is_complete = true;
  for (const Split& split : splits) {
    for (const auto& [fit, point] : order) {
      if (standings[point].failure) continue;
      const auto record =
          record_for(trial_of(cell, grid[point], split, seed), name_of(cell, grid[point], split.describe()));
      is_complete = is_complete && record;
      if (record && !is_ok(*record)) standings[point].failure = record;
      if (record && is_ok(*record))
        standings[point].score += record->value(cell.suite.selection.measure, 0.0) / static_cast<double>(splits.size());
    }
  }
  return is_complete ? std::optional(standings) : std::nullopt;
}

struct Choice {
  Settings point;
  Json report;
  /// If no point gave a result.
  std::optional<Record> failure;
};

/// Of equal scores, the point that the suite lists first.
Choice choose(const Cell& cell, uint64_t seed, const std::vector<Standing>& standings) {
  const std::vector<Settings>& grid = cell.method().grid;
  size_t best = 0;
  Json tried = Json::array();
  for (size_t point = 0; point < grid.size(); ++point) {
    const Standing& standing = standings[point];
    if (!standing.failure && (standings[best].failure || standing.score > standings[best].score)) best = point;
    tried.push_back({{"options", grid[point]},
                     {"status", standing.failure ? (*standing.failure)["status"] : Json(status::ok)},
                     {"score", standing.failure ? Json() : Json(standing.score)}});
  }
  const std::vector<Split> splits = selection_splits(cell, seed);
  const std::string split =
      splits.size() == 1 ? splits[0].describe() : fmt::format("{} folds by seed {}", splits.size(), splits[0].seed);
  const Json chosen = standings[best].failure ? Settings() : grid[best];
  return {grid[best],
          {{"measure", cell.suite.selection.measure}, {"split", split}, {"chosen", chosen}, {"tried", tried}},
          standings[best].failure};
}

Record placed(Record record, const Cell& cell, const Json& selection) {
  record["dataset"] = cell.dataset().name;
  record["cell"] = {{"suite", cell.suite.name},
                    {"dataset", cell.dataset().display},
                    {"dataset_place", cell.dataset_place},
                    {"synthetic", cell.dataset().synthetic},
                    {"method", cell.method().display},
                    {"method_place", cell.method_place}};
  record["selection"] = selection;
  record.erase("published");
  record.erase("sweep");
  const MethodSpec& method = cell.method();
  if (method.published.contains(cell.dataset().name)) record["published"] = method.published.at(cell.dataset().name);
  if (method.sweep)
    record["sweep"] = {
        {"series", method.sweep->series}, {"option", method.sweep->option}, {"value", method.sweep->value}};
  return record;
}

}  // namespace

Trial trial_of(const Cell& cell, const Settings& point, const Split& split, uint64_t seed) {
  const MethodSpec& method = cell.method();
  return {&method,
          cell.method_version,
          cell.checksums,
          resolve_reader(cell.dataset(), method),
          method.options.with(point),
          split,
          seed,
          method.conditions.threads,
          method.conditions.limits,
          cell.machine};
}

Split test_split(const Cell& cell, uint64_t seed) {
  return {.resplit = cell.suite.resplits ? std::optional(seed) : std::nullopt};
}

std::vector<Split> selection_splits(const Cell& cell, uint64_t seed) {
  const Selection& selection = cell.suite.selection;
  const std::optional<uint64_t> resplit = test_split(cell, seed).resplit;
  if (cell.dataset().files.contains("heldout") && !resplit) return {{Split::Kind::heldout}};
  if (selection.folds == 0) return {{Split::Kind::share, selection.heldout_share, 0, 0, seed, resplit}};
  std::vector<Split> splits;
  for (uint32_t fold = 0; fold < selection.folds; ++fold)
    splits.push_back({Split::Kind::fold, 0, fold, selection.folds, seed, resplit});
  return splits;
}

void run_cell(const Cell& cell, const RecordFor& record_for, const std::function<void(const Record&)>& save,
              const std::function<void(const std::string&)>& undecided) {
  const std::vector<uint64_t>& seeds = cell.method().conditions.seeds;
  std::optional<Choice> decided = Choice{cell.method().grid[0], {}, {}};
  for (const uint64_t seed : seeds) {
    // One split's training rows are another's test rows, so each split chooses for itself.
    if (cell.method().grid.size() > 1 && !cell.obstacle && (seed == seeds[0] || cell.suite.resplits)) {
      const auto standings = try_grid(cell, seed, record_for);
      decided = standings ? std::optional(choose(cell, seed, *standings)) : std::nullopt;
    }
    if (!decided) {
      undecided(name_of(cell, {}, fmt::format("the chosen options, seed {}", seed)));
      continue;
    }
    const Choice& choice = *decided;
    const Trial trial = trial_of(cell, choice.point, test_split(cell, seed), seed);
    std::optional<Record> record;
    if (cell.obstacle) {
      record = make_record(trial, cell.obstacle->first, cell.obstacle->second);
    } else if (choice.failure) {
      // Under the key of the trial that failed, so that it is tried again when that one is.
      record = choice.failure;
      (*record)["seed"] = seed;
    } else {
      record = record_for(trial, name_of(cell, choice.point, fmt::format("seed {}", seed)));
    }
    if (record) save(placed(*record, cell, choice.report));
  }
}

}  // namespace dyad
