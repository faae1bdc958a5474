#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "experiments/report/choices.h"
#include "experiments/report/markup.h"
#include "experiments/trial/record.h"

namespace dyad {

struct Figure {
  double mean = 0;
  /// The sample standard deviation over seeds; absent for one seed.
  std::optional<double> deviation;
  /// The best on its data set, or not significantly behind it. Only measures with resamples can be.
  bool is_leading = false;
};

/// A method that was not run, with its published figures on one data set.
struct PublishedFigures {
  Name name;
  std::string source;
  Settings figures;
};

/// One method on one data set, over all its seeds.
struct Summary {
  std::string dataset;
  std::string method;
  bool synthetic = false;
  /// The two as tables call them, which for synthetic data says so.
  Name dataset_name;
  Name method_name;
  size_t seeds = 0;
  uint64_t threads = 0;
  std::string cpu;
  std::vector<ChosenPoint> chosen;
  /// Of a grid that chose among its other points; else empty.
  std::string failed_points;
  /// If any seed failed, that is the result: a mean over the survivors would flatter the method.
  std::string status;
  std::string failure;
  std::string reason;
  /// What the method said of its training, each thing once.
  std::set<std::string> warnings;
  std::map<std::string, Figure> figures;
  /// Other work ran while a seed was timed.
  bool shared_machine = false;
  /// By figure, as a paper printed it.
  Settings published;
  std::vector<PublishedFigures> published_rivals;
  /// The series, option and value of a row that a sweep made; else null.
  Json sweep;
  /// The same for a point of a learning curve, with `by` in place of the option.
  Json curve;
  /// For each numeric option of the grid and each of its values, the best held-out score, as a mean over seeds.
  std::map<std::string, std::map<double, double>> held_out_scores;
  std::string selected_on;
  /// Some test row has several labels.
  bool has_label_sets = false;

  bool has_single_labels() const { return !figures.empty() && !has_label_sets; }
  const std::string& dataset_title() const { return dataset_name.text; }
};

/// The records under folder/records, in the order of the table. Throws if there are none.
std::vector<Record> load_results(const std::filesystem::path& folder);

std::vector<Summary> summarise(const std::vector<Record>& results);

std::vector<std::span<const Summary>> by_dataset(const std::vector<Summary>& summaries);

}  // namespace dyad
