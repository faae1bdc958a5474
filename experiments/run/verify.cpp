#include "experiments/run/verify.h"

#include <set>

#include "core/base/interrupts.h"
#include "core/encoder/opening.h"
#include "core/input/read_options.h"
#include "core/taxonomy/taxonomy_file.h"
#include "experiments/data/catalogue.h"
#include "experiments/data/obtain.h"
#include "experiments/file_names.h"
#include "experiments/ranking_json.h"
#include "experiments/report/summary.h"
#include "experiments/trial/fit.h"
#include "experiments/trial/provenance.h"

namespace dyad {
namespace {

namespace fs = std::filesystem;

DatasetSpec dataset_of(const Record& record, const Suite& suite) {
  const auto found = std::find_if(suite.datasets.begin(), suite.datasets.end(),
                                  [&](const DatasetSpec& each) { return record["cell"]["dataset"] == each.display; });
  DatasetSpec dataset = found != suite.datasets.end() ? *found : find_in_catalogue(record["dataset"]);
  dataset.reader = settings_of(record["reader"]);
  if (!record.contains("taxonomy")) return dataset;
  if (!dataset.taxonomy) dataset.use_own_taxonomy(record["data_sha256"].contains("train"));
  dataset.taxonomy = Options(taxonomy_option_specs()).with_stored(settings_of(record["taxonomy"]));
  return dataset;
}

MethodSpec method_of(const Record& record, const Suite& suite) {
  for (const MethodSpec& method : suite.methods) {
    if (record["cell"]["method"] == method.display && record["method"] == method.name) return method;
  }
  return known_method(record["method"]);
}

Split split_of(const Record& record) {
  const uint64_t seed = record["seed"];
  Split split;
  if (record.value("split", "").starts_with("test, split again")) split.resplit = seed;
  if (record.contains("curve")) {
    const Json& curve = record["curve"];
    split.thin(
        {curve["by"] == Thinning::share_key ? Thinning::By::share : Thinning::By::rows_per_class, curve["value"]},
        seed);
  }
  return split;
}

/// A folder that the suite gives by its full path is recorded by its last part, which several may share.
std::set<std::string> encoders_recorded_as(const std::string& name, const Suite& suite) {
  std::set<std::string> encoders;
  for (const DatasetSpec& dataset : suite.datasets) {
    for (const MethodSpec& method : suite.methods) {
      for (const Settings& point : method.grid) {
        const Options given = resolve_reader(dataset, method, point);
        if (recorded_encoder(given) == name) encoders.insert(given.text("encoder"));
      }
    }
  }
  return encoders.empty() ? std::set{name} : encoders;
}

/// The settings of the one among them that has the recorded checksum.
Settings find_encoder(const Options& recorded, const Suite& suite, const Observer& observer) {
  std::string refusal;
  for (const std::string& given : encoders_recorded_as(recorded.text("encoder"), suite)) {
    try {
      return open_encoder(with_encoder_found(recorded.with({{"encoder", given}}), suite), observer)->settings();
    } catch (const Error& error) {
      refusal = error.what();
    }
  }
  fail("{}. If the encoder has moved, give its new folder in the suite", refusal);
}

Record run_again(const Record& record, const Suite& suite, const Executor& executor, const Observer& observer) {
  const DatasetSpec dataset = dataset_of(record, suite);
  const MethodSpec method = method_of(record, suite);
  obtain(dataset, observer);
  const auto version = method_version(method, executor.dyad_program);
  if (!version) fail("it is not installed");
  Trial trial{&method,
              *version,
              checksums_of(dataset),
              reader_options().with_stored(dataset.reader),
              method.options.with_stored(settings_of(record["options"])),
              split_of(record),
              record["seed"],
              record["threads"],
              {record["limits"]["seconds"], record["limits"]["memory_bytes"]}};
  trial.taxonomy = dataset.taxonomy;
  if (names_encoder(trial.reader)) trial.use_encoder(find_encoder(trial.reader, suite, observer));
  const TemporaryFolder scratch;
  Workbench workbench(dataset, scratch.path(), observer);
  return Fit(trial, workbench, executor).test(trial);
}

std::vector<std::string> differences(const Record& stored, const Record& fresh) {
  if (!is_ok(fresh))
    return {fmt::format("status was ok and is {}: {}", fresh.value("status", ""), fresh.value("reason", ""))};
  std::vector<std::string> found;
  std::vector names = {"data_sha256",    "rows",          "accuracy",          "macro_f1",        "macro_f1_harmonic",
                       "top_5_accuracy", "rare_accuracy", "middling_accuracy", "common_accuracy", "predictions_sha256"};
  // An older record has none of these.
  const auto is_stored = [&](const char* name) { return stored.contains(name); };
  std::ranges::copy_if(ranking_measure_names, std::back_inserter(names), is_stored);
  std::ranges::copy_if(set_measure_names, std::back_inserter(names), is_stored);
  for (const char* name : names) {
    const Json before = stored.value(name, Json());
    if (before != fresh[name])
      found.push_back(fmt::format("{} was {} and is {}", name, before.dump(), fresh[name].dump()));
  }
  if (!found.empty() && stored["method_version"] != fresh["method_version"])
    found.emplace_back("the method's version has changed");
  return found;
}

}  // namespace

Verification verify_results(const fs::path& folder, std::string suite_path, const fs::path& dyad_program,
                            const Observer& observer, const std::function<void(const std::string&)>& report) {
  std::vector<Record> records = load_results(folder);
  std::erase_if(records, [](const Record& record) { return !is_ok(record); });
  if (suite_path.empty() && exists(folder / suite_pointer) && fs::exists(read_file(folder / suite_pointer))) {
    suite_path = read_file(folder / suite_pointer);
  }
  const Suite suite = suite_path.empty() ? Suite() : load_suite(suite_path);
  const Executor executor{dyad_program, throw_if_interrupted};
  Verification verification;
  for (size_t index = 0; index < records.size(); ++index) {
    const Record& record = records[index];
    const std::string name = fmt::format("{} on {}, seed {}", record["cell"].value("method", ""),
                                         record["cell"].value("dataset", ""), record["seed"].dump());
    observer.note(fmt::format("[{}/{}] {}", index + 1, records.size(), name));
    try {
      const std::vector<std::string> found = differences(record, run_again(record, suite, executor, observer));
      for (const std::string& difference : found) report(fmt::format("{}: {}", name, difference));
      ++(found.empty() ? verification.same : verification.different);
    } catch (const Error& error) {
      report(fmt::format("{}: not checked: {}{}", name, error.what(), suite_path.empty() ? " (give --suite?)" : ""));
      ++verification.unchecked;
    }
  }
  return verification;
}

}  // namespace dyad
