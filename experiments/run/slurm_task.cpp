#include "experiments/run/slurm_task.h"

#include "core/storage/atomic_file.h"
#include "experiments/data/obtain.h"
#include "experiments/run/slurm_limits.h"
#include "experiments/run/trial_runner.h"
#include "experiments/trial/provenance.h"

namespace dyad {

Json describe_task(const Task& task, const std::filesystem::path& suite) {
  Json trials = Json::array();
  for (const Trial& trial : task.trials)
    trials.push_back({{"key", trial.key()},
                      {"options", trial.options.settings()},
                      {"reader", trial.reader.settings()},
                      {"encoder_folder", trial.encoder_folder}});
  const Trial& first = task.trials[0];
  return {{"suite", absolute(suite)},          {"dataset", task.cell->dataset_place},
          {"method", task.cell->method_place}, {"machine", first.machine},
          {"split", first.split.describe()},   {"seed", first.seed},
          {"answers", first.answers_folder},   {"trials", trials}};
}

void run_task(const std::filesystem::path& batch, size_t number, const std::filesystem::path& dyad_program,
              const Observer& observer) {
  const std::string grant = memory_grant();
  if (!grant.empty()) observer.note(grant);
  const Json task = Json::parse(read_file(batch / "tasks.json")).at(number);
  const Suite suite = load_suite(task["suite"]);
  const auto require_unchanged = [](bool is_unchanged) {
    if (!is_unchanged) fail("this node's suite, data or program is not the submitter's");
  };
  require_unchanged(task["dataset"] < suite.datasets.size() && task["method"] < suite.methods.size());
  Cell cell{suite, task["dataset"], task["method"], {}, {}, {}, task["machine"], task.value("answers", "")};
  cell.checksums = checksums_of(cell.dataset());
  cell.method_version = method_version(cell.method(), dyad_program).value_or("");
  std::vector<Split> splits = selection_splits(cell, task["seed"]);
  splits.push_back(test_split(cell, task["seed"]));
  const auto split =
      std::find_if(splits.begin(), splits.end(), [&](const Split& each) { return task["split"] == each.describe(); });
  require_unchanged(split != splits.end());

  // On the node's own disk, so that the shared one does not enter the timings.
  const TemporaryFolder scratch;
  TrialRunner runner({dyad_program, {}}, scratch.path(), observer);
  for (const Json& entry : task["trials"]) {
    Trial trial = trial_of(cell, entry["options"], *split, task["seed"]);
    trial.reader = trial.reader.with(entry.value("reader", Settings()));
    trial.encoder_folder = entry.value("encoder_folder", "");
    require_unchanged(entry["key"] == trial.key());
    const std::filesystem::path path = batch / "records" / (trial.key() + ".json");
    if (exists(path)) continue;
    Record record = runner.run(cell, trial);
    // Under control groups the kernel kills the largest process, and the job goes on.
    const std::string reason = record["reason"];
    if (!grant.empty() && reason.find("died of signal 9 ") != std::string::npos)
      record["reason"] = fmt::format("{}; {}", reason, grant);
    write_file(path, json_text(record));
  }
}

}  // namespace dyad
