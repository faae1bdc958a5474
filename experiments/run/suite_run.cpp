#include "experiments/run/suite_run.h"

#include "core/base/stopwatch.h"
#include "core/base/strings.h"
#include "experiments/process/interrupts.h"
#include "experiments/report/report.h"
#include "experiments/run/cells.h"
#include "experiments/run/result_folder.h"
#include "experiments/trial/fit.h"

namespace dyad {
namespace {

namespace fs = std::filesystem;

fs::path folder_for(const RunRequest& request, const Suite& suite) {
  const bool is_plain = suite.name.find('/') == std::string::npos && suite.name.front() != '.';
  return request.out.empty() ? "out/" + (is_plain ? suite.name : file_name_for(suite.name)) : request.out;
}

struct PlannedTrial {
  std::string name;
  bool is_done;
};

std::vector<PlannedTrial> plan(const Cell& cell, const ResultFolder& results) {
  std::vector<PlannedTrial> trials;
  const auto look_up = [&](const Trial& trial, const std::string& name) {
    const Record* known = results.find(trial);
    trials.push_back({name, known != nullptr});
    return known == nullptr ? std::nullopt : std::optional(*known);
  };
  run_cell(
      cell, look_up, [](const Record&) {},
      [&](const std::string& name) {
        trials.push_back({name, false});
      });
  return trials;
}

/// Runs trials one at a time, saying how far the run has come.
class Runner {
 public:
  Runner(ResultFolder& results, const fs::path& dyad_program, size_t pending, const Observer& observer)
      : results_(results), pending_(pending), observer_(observer), executor_{dyad_program, [this] { tick(); }} {}

  Record run(const Cell& cell, const Trial& trial, const std::string& name) {
    const double left =
        clock_.seconds() / static_cast<double>(done_) * static_cast<double>(std::max(pending_, done_ + 1) - done_);
    stage_ = fmt::format("trials: {}/{} {}", done_ + 1, pending_, name);
    observer_.note(fmt::format("[{}/{}] {}{}", done_ + 1, pending_, name,
                               done_ == 0 ? "" : fmt::format(" (about {} left)", format_duration(left))));
    tick();
    Record record = fit_for(cell, trial).test(trial);
    throw_if_interrupted();
    ++done_;
    if (trial.split.kind != Split::Kind::test) results_.save_selection(record);
    if (!is_ok(record)) observer_.warn(fmt::format("{}: {}", name, record["reason"].get<std::string>()));
    for (const std::string warning : record.value("warnings", Json::array()))
      observer_.warn(fmt::format("{}: {}", name, warning));
    return record;
  }

 private:
  void tick() const {
    throw_if_interrupted();
    observer_.progress(stage_, done_, pending_);
  }

  Fit& fit_for(const Cell& cell, const Trial& trial) {
    const std::string wanted = fmt::format("{} {} {} {} {}", cell.dataset_place, cell.method_place,
                                           trial.split.describe(), trial.seed, describe(trial.fit_options()));
    if (fit_ && wanted == fitted_) return *fit_;
    fit_.reset();
    if (dataset_ != &cell.dataset()) {
      workbench_.reset();
      dataset_ = &cell.dataset();
      workbench_ = std::make_unique<Workbench>(*dataset_, results_.work_folder(), observer_);
    }
    fit_ = std::make_unique<Fit>(trial, *workbench_, executor_);
    fitted_ = wanted;
    return *fit_;
  }

  ResultFolder& results_;
  size_t pending_;
  size_t done_ = 0;
  const Observer& observer_;
  Executor executor_;
  Stopwatch clock_;
  std::string stage_;
  const DatasetSpec* dataset_ = nullptr;
  std::unique_ptr<Workbench> workbench_;
  std::unique_ptr<Fit> fit_;
  std::string fitted_;
};

}  // namespace

RunResult run_suite(const RunRequest& request, const Observer& observer) {
  const Suite suite = load_suite(request.suite);
  const CellFilter filter(suite, request.only);
  RunResult result{folder_for(request, suite), {}};
  ResultFolder results(result.folder, false, observer);
  const std::vector<Cell> cells = make_cells(suite, filter, request.dyad_program, true, observer);
  write_file_if_changed(result.folder / suite_pointer, fs::absolute(request.suite).native());

  size_t pending = 0;
  results.set_retrying(request.retry_failures);
  for (const Cell& cell : cells) {
    for (const PlannedTrial& trial : plan(cell, results)) pending += filter.keeps(cell) && !trial.is_done ? 1 : 0;
  }
  Runner runner(results, request.dyad_program, pending, observer);
  for (const Cell& cell : cells) {
    const bool is_kept = filter.keeps(cell);
    results.set_retrying(request.retry_failures && is_kept);
    const auto record_for = [&](const Trial& trial, const std::string& name) -> std::optional<Record> {
      const Record* known = results.find(trial);
      if (!is_kept) return known == nullptr ? std::nullopt : std::optional(*known);
      const Record record = known == nullptr ? runner.run(cell, trial, name) : *known;
      result.faults += is_fault(record) ? 1 : 0;
      return record;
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
  for (Cell& cell : make_cells(suite, filter, request.dyad_program, false, observer)) {
    if (!filter.keeps(cell)) continue;
    const std::string state = cell.obstacle ? replace_all(cell.obstacle->first, "_", " ") : "to run";
    cell.obstacle.reset();
    for (const PlannedTrial& trial : plan(cell, results))
      lines.push_back(fmt::format("{}\t{}", trial.is_done ? "done" : state, trial.name));
  }
  return lines;
}

}  // namespace dyad
