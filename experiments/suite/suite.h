#pragma once

#include <optional>
#include <string>
#include <vector>

#include "experiments/data/dataset_spec.h"
#include "experiments/json.h"
#include "experiments/process/process.h"
#include "experiments/suite/program.h"

namespace dyad {

inline constexpr size_t most_grid_points = 10'000;

/// What a suite sets for all its methods, and a method may set for itself.
struct Conditions {
  std::vector<uint64_t> seeds = {1};
  uint64_t threads = 1;
  Limits limits;
  bool keeps_answers = false;
};

/// One value of an option, as a row of its own.
struct SweepPoint {
  std::string series;
  std::string option;
  double value;
};

struct MethodSpec {
  std::string name;
  std::string display;
  /// Absent for a built-in method.
  std::optional<Program> program;
  /// The defaults with the fixed options applied.
  Options options;
  /// Every combination of the grid's values; one empty point if there is no grid.
  std::vector<Settings> grid = {{}};
  /// The term options that apply where neither the data set nor `reader` sets them.
  Settings default_terms;
  /// Term options that replace those of the data set.
  Settings reader;
  /// Empty for all.
  std::vector<std::string> datasets;
  Conditions conditions;
  /// By data set and then by figure, as a paper printed them.
  std::map<std::string, Settings> published;
  std::optional<SweepPoint> sweep;
  /// As in DatasetSpec.
  std::string latex;
  /// The suite's named sets of term options, if the grid chooses among them by its key `terms`.
  std::map<std::string, Settings> term_sets;

  /// The method's options at a point of its grid, and the term options that the point sets.
  Options options_at(Settings point) const;
  Settings terms_at(const Settings& point) const;
};

/// A method that is not run, whose figures stand beside the measured ones.
struct PublishedRival {
  std::string display;
  std::string latex;
  std::string source;
  /// As MethodSpec::published.
  std::map<std::string, Settings> figures;
};

struct Selection {
  /// Empty for the usual one of the data.
  std::string measure;
  double heldout_share = 0.1;
  /// 0 for a single held-out set.
  uint32_t folds = 0;
};

struct Suite {
  std::string name;
  std::vector<DatasetSpec> datasets;
  std::vector<MethodSpec> methods;
  Selection selection;
  /// Whether each seed draws its own test rows.
  bool resplits = false;
  std::vector<PublishedRival> published_rivals = {};
  /// What it changes of the TableSpec.
  Json tables = Json::object();
  /// Where its file is.
  std::filesystem::path folder = {};
};

/// Checks everything, so that a mistake is named with its line before any work.
Suite load_suite(const std::string& path);

/// A method that needs no definition in a suite, with its defaults.
MethodSpec known_method(const std::string& name);

}  // namespace dyad
