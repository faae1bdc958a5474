#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "experiments/trial/record.h"

namespace dyad {

/// One method on one data set: a row of the table.
struct Cell {
  const Suite& suite;
  size_t dataset_place;
  size_t method_place;
  Settings checksums;
  std::string method_version;
  /// Set if nothing can run: a status and its reason.
  std::optional<std::pair<std::string, std::string>> obstacle;

  /// As in Trial.
  std::string machine = {};
  std::filesystem::path answers_folder = {};
  /// The encoder options that its trials give, and the same as Encoder::settings completes them.
  std::map<Settings, Settings> encoders = {};

  const DatasetSpec& dataset() const { return suite.datasets[dataset_place]; }
  const MethodSpec& method() const { return suite.methods[method_place]; }
};

Trial trial_of(const Cell& cell, const Settings& point, const Split& split, uint64_t seed);

/// The splits that choose the options for a seed's test, and the split of that test.
std::vector<Split> selection_splits(const Cell& cell, uint64_t seed);
Split test_split(const Cell& cell, uint64_t seed);

/// Gives a trial's record, or nothing if it is not known and is not to be run now.
/// The string names the trial for people.
using RecordFor = std::function<std::optional<Record>(const Trial&, const std::string&)>;

/// Chooses from the grid on held-out rows, and then asks for one test a seed. Each result goes to `save` as soon as it
/// is there. While the choice is open, the tests go to `undecided` by name.
void run_cell(const Cell& cell, const RecordFor& record_for, const std::function<void(const Record&)>& save,
              const std::function<void(const std::string&)>& undecided);

}  // namespace dyad
