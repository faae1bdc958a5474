#include "experiments/run/suite_run.h"

#include <set>

#include "core/base/interrupts.h"
#include "core/base/stopwatch.h"
#include "core/base/strings.h"
#include "core/storage/same_file.h"
#include "experiments/file_names.h"
#include "experiments/report/report.h"
#include "experiments/run/cells.h"
#include "experiments/run/local_jobs.h"
#include "experiments/run/result_folder.h"
#include "experiments/run/trial_runner.h"

namespace dyad {
namespace {

namespace fs = std::filesystem;

fs::path folder_for(const RunRequest& request, const Suite& suite) {
  const bool is_plain = suite.name.find('/') == std::string::npos && suite.name.front() != '.';
  return request.out.empty() ? "out/" + (is_plain ? suite.name : file_name_for(suite.name)) : request.out;
}

void require_inputs_untouched(const fs::path& folder, const RunRequest& request, const Suite& suite) {
  std::vector<fs::path> inputs = {request.suite};
  for (const DatasetSpec& dataset : suite.datasets) {
    for (const auto& part : dataset.files) inputs.push_back(part.second.path);
  }
  for (const fs::path& input : inputs) {
    const auto is_written = [&](std::string_view name) { return is_within(input, folder / name); };
    if (std::ranges::any_of(result_names, is_written) || is_within(folder, input))
      fail("{}: the results in {} would replace it, or mix with it; give another --out", input.native(),
           folder.native());
  }
}

std::vector<Cell> cells_for(const RunRequest& request, const Suite& suite, const CellFilter& filter,
                            const ResultFolder& results, bool fetch, const Observer& observer) {
  std::vector<Cell> cells = make_cells(suite, filter, request.dyad_program, fetch, observer);
  for (Cell& cell : cells) {
    // The submitter cannot know which processor a job will get.
    cell.machine = request.slurm ? "Slurm partition " + request.slurm->partition : "";
    // A cell that is not to run keeps its record, with or without answers.
    if (filter.keeps(cell) && (request.keeps_answers || cell.method().conditions.keeps_answers))
      cell.answers_folder = results.answers_folder();
  }
  return cells;
}

struct PlannedTrial {
  std::string name;
  bool is_done;
  /// Absent while its options are not chosen.
  std::optional<Trial> trial = {};
};

std::vector<PlannedTrial> plan(const Cell& cell, const ResultFolder& results) {
  std::vector<PlannedTrial> trials;
  const auto look_up = [&](const Trial& trial, const std::string& name) {
    const Record* known = results.find(trial);
    trials.push_back({name, known != nullptr, trial});
    return known == nullptr ? std::nullopt : std::optional(*known);
  };
  run_cell(
      cell, look_up, [](const Record&) {},
      [&](const std::string& name) {
        trials.push_back({name, false});
      });
  return trials;
}

/// The trials that can run now.
std::vector<Task> pending_tasks(const std::vector<Cell>& cells, const CellFilter& filter, const ResultFolder& results) {
  std::vector<Task> tasks;
  std::set<std::string> keys;
  for (const Cell& cell : cells) {
    for (const PlannedTrial& planned : filter.keeps(cell) ? plan(cell, results) : std::vector<PlannedTrial>()) {
      if (planned.is_done || !planned.trial || !keys.insert(planned.trial->key()).second) continue;
      if (tasks.empty() || fit_name(*tasks.back().cell, tasks.back().trials[0]) != fit_name(cell, *planned.trial))
        tasks.push_back({&cell, {}, {}});
      tasks.back().trials.push_back(*planned.trial);
      tasks.back().names.push_back(planned.name);
    }
  }
  return tasks;
}

/// Says how far the run has come.
class TrialCounter {
 public:
  TrialCounter(size_t pending, const Observer& observer) : pending_(pending), observer_(observer) {}

  void count(const std::string& name) {
    const double left = clock_.seconds() / static_cast<double>(counted_) *
                        static_cast<double>(std::max(pending_, counted_ + 1) - counted_);
    const std::string time = counted_++ == 0 ? "" : fmt::format(" (about {} left)", format_duration(left));
    stage_ = fmt::format("trials: {}/{} {}", counted_, pending_, name);
    observer_.note(fmt::format("[{}/{}] {}{}", counted_, pending_, name, time));
  }

  void tick() const {
    throw_if_interrupted();
    observer_.progress(stage_, counted_ - 1, pending_);
  }

 private:
  size_t pending_;
  size_t counted_ = 0;
  const Observer& observer_;
  Stopwatch clock_;
  std::string stage_;
};

/// In waves, because the final fits depend on what selection chose.
void run_side_by_side(const RunRequest& request, const std::function<std::vector<Task>()>& pending,
                      ResultFolder& results, TrialCounter& counter, const Observer& observer) {
  const Deliver deliver = [&](const Record& record, const std::string& name) {
    results.save_trial(record);
    counter.count(name + ": " + record.value("status", ""));
    warn_of(record, name, observer);
  };
  std::optional<Slurm> slurm;
  if (request.slurm)
    slurm.emplace(*request.slurm, results.slurm_folder(), request.suite, request.dyad_program, observer)
        .collect(pending(), deliver);
  for (std::vector<Task> tasks = pending(); !tasks.empty(); tasks = pending()) {
    if (slurm) {
      slurm->submit(tasks);
      slurm->collect(tasks, deliver);
    } else {
      run_locally(tasks, request.jobs, request.dyad_program, results.work_folder(), observer, deliver);
    }
  }
}

}  // namespace

RunResult run_suite(const RunRequest& request, const Observer& observer) {
  const Suite suite = load_suite(request.suite);
  const CellFilter filter(suite, request.only);
  RunResult result{folder_for(request, suite), {}};
  require_inputs_untouched(result.folder, request, suite);
  ResultFolder results(result.folder, false, observer);
  const std::vector<Cell> cells = cells_for(request, suite, filter, results, true, observer);
  write_file_if_changed(result.folder / suite_pointer, fs::absolute(request.suite).native());

  size_t pending = 0;
  results.set_retrying(request.retry_failures);
  for (const Cell& cell : cells) {
    for (const PlannedTrial& trial : plan(cell, results)) pending += filter.keeps(cell) && !trial.is_done ? 1 : 0;
  }
  TrialCounter counter(pending, observer);
  if (request.slurm || request.jobs > 1)
    run_side_by_side(
        request, [&] { return pending_tasks(cells, filter, results); }, results, counter, observer);
  TrialRunner runner({request.dyad_program, [&] { counter.tick(); }}, results.work_folder(), observer);
  for (const Cell& cell : cells) {
    const bool is_kept = filter.keeps(cell);
    results.set_retrying(request.retry_failures && is_kept);
    const auto record_for = [&](const Trial& trial, const std::string& name) -> std::optional<Record> {
      const Record* known = results.find(trial);
      if (!is_kept) return known == nullptr ? std::nullopt : std::optional(*known);
      if (known == nullptr) {
        counter.count(name);
        known = &results.save_trial(runner.run(cell, trial));
        warn_of(*known, name, observer);
      }
      result.faults += is_fault(*known) ? 1 : 0;
      return *known;
    };
    if (is_kept && cell.obstacle && cell.obstacle->first == status::bad_data) ++result.faults;
    run_cell(
        cell, record_for, [&](const Record& record) { results.save_result(record); }, [](const std::string&) {});
  }
  results.retire_others(suite.name);
  result.table = write_report(result.folder);
  return result;
}

std::vector<std::string> list_trials(const RunRequest& request, const Observer& observer) {
  const Suite suite = load_suite(request.suite);
  const CellFilter filter(suite, request.only);
  ResultFolder results(folder_for(request, suite), true, observer);
  results.set_retrying(request.retry_failures);
  std::vector<std::string> lines;
  for (Cell& cell : cells_for(request, suite, filter, results, false, observer)) {
    if (!filter.keeps(cell)) continue;
    const std::string state = cell.obstacle ? replace_all(cell.obstacle->first, "_", " ") : "to run";
    cell.obstacle.reset();
    for (const PlannedTrial& trial : plan(cell, results))
      lines.push_back(fmt::format("{}\t{}", trial.is_done ? "done" : state, trial.name));
  }
  return lines;
}

}  // namespace dyad
