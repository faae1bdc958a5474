#include "experiments/run/cells.h"

#include "core/base/strings.h"
#include "experiments/data/obtain.h"
#include "experiments/run/encoder_finder.h"
#include "experiments/trial/provenance.h"

namespace dyad {
namespace {

/// The display name that the points of a curve or a sweep share.
const std::string& series_of(const DatasetSpec& dataset) { return dataset.thinning ? dataset.curve : dataset.display; }
const std::string& series_of(const MethodSpec& method) { return method.sweep ? method.sweep->series : method.display; }

/// Fills in the checksums, or the obstacle.
void inspect_data(Cell& cell, bool fetch, const Observer& observer) {
  const DatasetSpec& dataset = cell.dataset();
  try {
    if (fetch) obtain(dataset, observer);
    if (is_present(dataset)) {
      cell.checksums = checksums_of(dataset);
      return;
    }
    cell.obstacle = {status::no_data, "the data is absent"};
  } catch (const MissingPackage& error) {
    observer.warn(error.what());
    cell.obstacle = {status::no_data, error.what()};
  } catch (const MissingData& error) {
    observer.warn(error.what());
    cell.obstacle = {status::no_data,
                     dataset.is_catalogued ? "see 'dyad data get " + dataset.name + "'" : error.what()};
  } catch (const Error& error) {
    observer.warn(error.what());
    cell.obstacle = {status::bad_data, error.what()};
  }
}

}  // namespace

CellFilter::CellFilter(const Suite& suite, const std::vector<std::string>& words) {
  std::vector<std::string> known;
  known.reserve(suite.datasets.size());
  for (const DatasetSpec& dataset : suite.datasets) known.push_back(dataset.display);
  for (const MethodSpec& method : suite.methods) known.push_back(method.display);
  for (const std::string& word : words) {
    if (add(suite, word)) continue;
    for (const std::string& name : split(word, ',')) {
      if (!add(suite, name)) throw Error(unknown_name("method or data set", name, known));
    }
  }
}

bool CellFilter::add(const Suite& suite, const std::string& name) {
  bool found = false;
  const auto add_matches = [&](const auto& specs, std::set<size_t>& places) {
    for (size_t place = 0; place < specs.size(); ++place) {
      if (specs[place].name != name && specs[place].display != name && series_of(specs[place]) != name) continue;
      places.insert(place);
      found = true;
    }
  };
  add_matches(suite.datasets, datasets_);
  add_matches(suite.methods, methods_);
  return found;
}

std::vector<Cell> make_cells(const Suite& suite, const CellFilter& filter, const std::filesystem::path& dyad_program,
                             bool fetch, const Observer& observer) {
  std::vector<std::optional<std::string>> versions;
  for (const MethodSpec& method : suite.methods) {
    versions.push_back(method_version(method, dyad_program));
    if (!versions.back() && filter.keeps_method(versions.size() - 1))
      observer.warn(method.display + " is not installed");
  }
  std::vector<Cell> cells;
  EncoderFinder encoders(observer);
  for (size_t dataset_place = 0; dataset_place < suite.datasets.size(); ++dataset_place) {
    Cell of_data{suite, dataset_place, 0, {}, {}, {}};
    inspect_data(of_data, fetch && filter.keeps_dataset(dataset_place), observer);
    for (size_t place = 0; place < suite.methods.size(); ++place) {
      const std::vector<std::string>& only = suite.methods[place].datasets;
      if (!only.empty() && std::find(only.begin(), only.end(), of_data.dataset().name) == only.end()) continue;
      Cell& cell = cells.emplace_back(of_data);
      cell.method_place = place;
      cell.method_version = versions[place].value_or("");
      if (!cell.obstacle && !versions[place])
        cell.obstacle = {status::not_installed, "its program is absent, or its version command fails"};
      encoders.inspect(cell, fetch && filter.keeps(cell));
    }
  }
  if (std::none_of(cells.begin(), cells.end(), [&](const Cell& cell) { return filter.keeps(cell); }))
    fail("--only leaves no trial");
  return cells;
}

}  // namespace dyad
