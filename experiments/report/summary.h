#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "experiments/trial/record.h"

namespace dyad {

struct Figure {
  double mean = 0;
  /// The sample standard deviation over seeds; absent for one seed.
  std::optional<double> deviation;
  /// The best on its data set, or not significantly behind it. Only measures with resamples can be.
  bool is_leading = false;
};

/// One method on one data set, over all its seeds.
struct Summary {
  std::string dataset;
  std::string method;
  bool synthetic = false;
  size_t seeds = 0;
  uint64_t threads = 0;
  std::string cpu;
  /// What the grid chose.
  std::string chosen;
  /// If any seed failed, that is the result: a mean over the survivors would flatter the method.
  std::string status;
  std::string failure;
  std::string reason;
  std::map<std::string, Figure> figures;
  /// Other work ran while a seed was timed.
  bool shared_machine = false;
  /// By figure, as a paper printed it.
  Settings published = {};
  /// The series, option and value of a row that a sweep made; else null.
  Json sweep = {};
  /// For each numeric option of the grid and each of its values, the best held-out score, as a mean over seeds.
  std::map<std::string, std::map<double, double>> held_out_scores = {};
  std::string selected_on = {};

  std::string dataset_title() const { return dataset + (synthetic ? " (synthetic)" : ""); }
};

/// The fields of a record that are averaged.
const std::vector<std::string>& figure_names();

/// The records under folder/records, in the order of the table. Throws if there are none.
std::vector<Record> load_results(const std::filesystem::path& folder);

std::vector<Summary> summarise(const std::vector<Record>& results);

std::vector<std::span<const Summary>> by_dataset(const std::vector<Summary>& summaries);

}  // namespace dyad
