#include "experiments/run/cells.h"

#include "core/base/strings.h"
#include "core/encoder/opening.h"
#include "core/input/read_options.h"
#include "experiments/data/obtain.h"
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

/// Finds each encoder once, before any trial is timed, and so that its checksum is part of a trial's identity.
class EncoderFinder {
 public:
  EncoderFinder(std::filesystem::path suite_folder, const Observer& observer)
      : folder_(std::move(suite_folder)), observer_(observer) {}

  /// Fills in the cell's encoders, or the obstacle.
  void inspect(Cell& cell, bool fetch) {
    for (const Settings& point : cell.method().grid) {
      const Options terms = resolve_reader(cell.dataset(), cell.method()).with(cell.method().terms_at(point));
      if (!names_encoder(terms) || cell.obstacle) continue;
      try {
        cell.encoders[encoder_settings(terms)] = find(terms, fetch);
      } catch (const Error& error) {
        if (fetch) observer_.warn(error.what());
        cell.obstacle = {status::not_installed, error.what()};
      }
    }
  }

 private:
  const Settings& find(const Options& terms, bool fetch) {
    const std::string& name = terms.text("encoder");
    const Settings key = encoder_settings(terms);
    if (found_.contains(key)) return found_[key];
    std::error_code absent;
    const std::string place = is_directory(folder_ / name, absent) ? (folder_ / name).native() : name;
    if (!fetch && !is_on_disk(place)) fail("the encoder {} is absent", name);
    return found_[key] = open_encoder(terms.with({{"encoder", place}}), observer_)->settings();
  }

  std::filesystem::path folder_;
  const Observer& observer_;
  std::map<Settings, Settings> found_;
};

}  // namespace

CellFilter::CellFilter(const Suite& suite, const std::vector<std::string>& words) {
  std::vector<std::string> known;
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
  EncoderFinder encoders(suite.folder, observer);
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
