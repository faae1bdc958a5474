#include "experiments/run/cell_run.h"

#include <fmt/core.h>

#include <numeric>

#include "core/encoder/opening.h"
#include "experiments/ranking_json.h"
#include "experiments/run/placing.h"
#include "experiments/suite/table_spec.h"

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
  bool met_label_sets = false;
};

std::string measure_of(const Cell& cell, bool has_label_sets) {
  if (!cell.suite.selection.measure.empty()) return cell.suite.selection.measure;
  return has_label_sets ? usual_set_measure : usual_measure;
}

/// Absent while any trial is unknown.
std::optional<std::vector<Standing>> try_grid(const Cell& cell, uint64_t seed, const RecordFor& record_for) {
  const std::vector<Settings>& grid = cell.method().grid;
  // Points that can share a fit run one after another.
  std::multimap<std::pair<Settings, Settings>, size_t> order;
  for (size_t point = 0; point < grid.size(); ++point) {
    const Trial trial = trial_of(cell, grid[point], {}, seed);
    order.emplace(std::pair(trial.reader.settings(), trial.fit_options()), point);
  }

  const std::vector<Split> splits = selection_splits(cell, seed);
  std::vector<Standing> standings(grid.size());
  bool is_complete = true;
  for (const Split& split : splits) {
    for (const auto& [fit, point] : order) {
      Standing& standing = standings[point];
      if (standing.failure) continue;
      const auto record =
          record_for(trial_of(cell, grid[point], split, seed), name_of(cell, grid[point], split.describe()));
      is_complete = is_complete && record;
      if (record && !is_ok(*record)) standing.failure = record;
      if (!record || standing.failure) continue;
      standing.met_label_sets = standing.met_label_sets || measures_label_sets(*record);
      standing.score +=
          record->value(measure_of(cell, standing.met_label_sets), 0.0) / static_cast<double>(splits.size());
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
  const std::string measure = measure_of(cell, standings[best].met_label_sets);
  return {grid[best],
          {{"measure", measure}, {"split", split}, {"chosen", chosen}, {"tried", tried}},
          standings[best].failure};
}

}  // namespace

Trial trial_of(const Cell& cell, const Settings& point, const Split& split, uint64_t seed) {
  const MethodSpec& method = cell.method();
  Trial trial{&method,
              cell.method_version,
              cell.checksums,
              resolve_reader(cell.dataset(), method, point),
              method.options_at(point),
              split,
              seed,
              method.conditions.threads,
              method.conditions.limits,
              cell.machine,
              cell.answers_folder,
              cell.dataset().taxonomy};
  if (const auto found = cell.encoders.find(encoder_settings(trial.reader)); found != cell.encoders.end())
    trial.use_encoder(found->second);
  return trial;
}

Split test_split(const Cell& cell, uint64_t seed) {
  Split split{.resplit = cell.suite.resplits ? std::optional(seed) : std::nullopt};
  if (const auto& thinning = cell.dataset().thinning) split.thin(*thinning, seed);
  return split;
}

std::vector<Split> selection_splits(const Cell& cell, uint64_t seed) {
  const Selection& selection = cell.suite.selection;
  Split split = test_split(cell, seed);
  if (cell.dataset().files.contains("heldout") && !split.resplit) {
    split.kind = Split::Kind::heldout;
    return {split};
  }
  split.seed = seed;
  if (selection.folds == 0) {
    split.kind = Split::Kind::share;
    split.share = selection.heldout_share;
    return {split};
  }
  split.kind = Split::Kind::fold;
  split.folds = selection.folds;
  std::vector<Split> splits;
  for (; split.fold < split.folds; ++split.fold) splits.push_back(split);
  return splits;
}

void run_cell(const Cell& cell, const RecordFor& record_for, const std::function<void(const Record&)>& save,
              const std::function<void(const std::string&)>& undecided) {
  const std::vector<uint64_t>& seeds = cell.method().conditions.seeds;
  std::optional<Choice> decided = Choice{cell.method().grid[0], {}, {}};
  for (const uint64_t seed : seeds) {
    // A seed with training rows of its own chooses for itself, for another's may be its test rows.
    const Split split = test_split(cell, seed);
    if (cell.method().grid.size() > 1 && !cell.obstacle &&
        (seed == seeds[0] || split.resplit || cell.dataset().thinning)) {
      const auto standings = try_grid(cell, seed, record_for);
      decided = standings ? std::optional(choose(cell, seed, *standings)) : std::nullopt;
    }
    if (!decided) {
      undecided(name_of(cell, {}, fmt::format("the chosen options, seed {}", seed)));
      continue;
    }
    const Choice& choice = *decided;
    const Trial trial = trial_of(cell, choice.point, split, seed);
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
