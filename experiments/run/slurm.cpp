#include "experiments/run/slurm.h"

#include <unistd.h>

#include <cmath>
#include <random>
#include <set>

#include "core/base/strings.h"
#include "core/storage/atomic_file.h"
#include "experiments/process/interrupts.h"
#include "experiments/process/temporary_folder.h"
#include "experiments/run/slurm_task.h"

namespace dyad {
namespace {

namespace fs = std::filesystem;
using Words = std::vector<std::string>;

/// Slurm's default MaxArraySize allows no more.
constexpr size_t largest_array = 1000;
constexpr int most_losses = 3;

/// Somewhat more than the suite's limits, so that the harness's own come first, and converting the data has room.
Words resources_for(const Task& task) {
  const Trial& trial = task.trials[0];
  Words flags = {fmt::format("--cpus-per-task={}", trial.threads)};
  const double steps = 1 + static_cast<double>(task.trials.size());
  if (trial.limits.seconds > 0)
    flags.push_back(fmt::format("--time={:.0f}", std::ceil(steps * trial.limits.seconds / 60) + 10));
  uint64_t data = 0;
  for (const auto& part : task.cell->dataset().files)
    data += is_regular_file(part.second.path) ? file_size(part.second.path) : 0;
  if (trial.limits.memory_bytes > 0)
    flags.push_back(fmt::format("--mem={}M", ((trial.limits.memory_bytes + 4 * data) >> 20) + 512));
  return flags;
}

std::string shell_word(const std::string& word) { return fmt::format("'{}'", replace_all(word, "'", "'\\''")); }

}  // namespace

Slurm::Slurm(SlurmOptions options, fs::path folder, fs::path suite, fs::path dyad_program, const Observer& observer)
    : options_(std::move(options)),
      folder_(std::move(folder)),
      suite_(std::move(suite)),
      dyad_program_(std::move(dyad_program)),
      observer_(observer) {
  create_directories(folder_);
}

// Returns the cause if it fails.
std::optional<std::string> Slurm::call(const Words& command, std::string& output) const {
  const TemporaryFolder scratch;
  const ProcessResult result =
      run_measured(dyad_program_, {command, scratch.path() / "log", {.seconds = 300}}, throw_if_interrupted);
  if (result.ending == Ending::not_started)
    fail("cannot run {}; is this a machine that can submit to Slurm?", command[0]);
  output = trim(read_file(scratch.path() / "log"));
  return result.succeeded() ? std::nullopt : std::optional(fmt::format("{} failed: {}", command[0], output));
}

void Slurm::submit(const std::vector<Task>& tasks) {
  std::map<Words, std::vector<const Task*>> alike;
  for (const Task& task : tasks) alike[resources_for(task)].push_back(&task);
  for (const auto& [resources, some] : alike) {
    for (size_t start = 0; start < some.size(); start += largest_array)
      submit_array(std::span(some).subspan(start, std::min(largest_array, some.size() - start)), resources);
  }
}

// The array is named after its folder, which exists first. So no moment of death loses track of it.
void Slurm::submit_array(std::span<const Task* const> tasks, const Words& resources) {
  std::random_device entropy;
  const std::string name = fmt::format("dyad-{:08x}{:08x}", entropy(), entropy());
  const fs::path batch = folder_ / name;
  create_directories(batch / "records");
  Json described = Json::array();
  for (const Task* task : tasks) described.push_back(describe_task(*task, suite_));
  write_file(batch / "tasks.json", json_text(described));
  write_file(batch / "job",
             fmt::format("#!/bin/sh\ncd {}\nexec {} {} {} \"$SLURM_ARRAY_TASK_ID\"\n", shell_word(fs::current_path()),
                         shell_word(dyad_program_), task_command, shell_word(batch)));
  Words command = {"sbatch",
                   "--parsable",
                   "--job-name=" + name,
                   fmt::format("--array=0-{}", tasks.size() - 1),
                   "--ntasks=1",
                   "--output=" + replace_all(batch.native(), "%", "%%") + "/%a.log"};
  if (!options_.partition.empty()) command.push_back("--partition=" + options_.partition);
  if (!options_.account.empty()) command.push_back("--account=" + options_.account);
  command.insert(command.end(), resources.begin(), resources.end());
  command.push_back(batch / "job");
  std::string job;
  if (const auto failure = call(command, job)) throw Error(*failure);
  observer_.note(
      fmt::format("submitted {} as job {}; they go on if this run is stopped", count_of(tasks.size(), "task"), job));
}

void Slurm::wait_for(const fs::path& batch, const std::function<void()>& meanwhile) const {
  const std::string name = batch.filename();
  int failures = 0;
  // Asking less and less often spares the controller.
  for (int pause = 5;; pause = std::min(pause + 2, 300)) {
    std::string jobs;
    const auto failure = call({"squeue", "--all", "--noheader", "--name=" + name, "--format=%j"}, jobs);
    failures = failure ? failures + 1 : 0;
    if (failures == 10) throw Error(*failure);
    meanwhile();
    if (!failure && jobs.find(name) == std::string::npos) return;
    for (int tenth = 0; tenth < pause; ++tenth) {
      usleep(100'000);
      throw_if_interrupted();
    }
  }
}

// Slurm writes why it ended a job into the job's log, which outlasts the controller's memory and needs no accounting.
std::optional<Record> Slurm::explain_loss(const Trial& trial, const fs::path& log) {
  const std::string said = exists(log) ? read_file(log) : "";
  const auto says = [&](std::string_view words) { return ascii_lower(said).find(words) != std::string::npos; };
  if (says("due to time limit")) return make_record(trial, status::over_time, "Slurm ended it at its time limit");
  if (says("oom-kill") || says("oom_kill") || says("exceeded job memory limit") || says("exceeded memory limit"))
    return make_record(trial, status::over_memory, "Slurm ended it at its memory limit");
  if (++losses_[trial.key()] < most_losses) return std::nullopt;
  const std::string_view text = trim(said);
  const size_t ours = text.rfind("dyad: ");
  return make_record(trial, status::crashed,
                     fmt::format("its job was lost {} times {}", most_losses,
                                 ours == std::string_view::npos
                                     ? "without a word"
                                     : text.substr(ours, std::min<size_t>(400, text.find('\n', ours) - ours))));
}

void Slurm::collect(const std::vector<Task>& pending, const Deliver& deliver) {
  std::map<std::string, std::pair<const Trial*, std::string>> wanted;
  for (const Task& task : pending) {
    for (size_t trial = 0; trial < task.trials.size(); ++trial)
      wanted[task.trials[trial].key()] = {&task.trials[trial], task.names[trial]};
  }
  for (const fs::path& batch : std::set<fs::path>(fs::directory_iterator(folder_), fs::directory_iterator())) {
    std::set<std::string> delivered;
    wait_for(batch, [&] {
      for (const fs::path& path : record_files(batch / "records")) {
        const std::string key = path.stem();
        if (delivered.insert(key).second)
          deliver(load_record(path), wanted.contains(key) ? wanted[key].second : "a trial of an earlier run");
      }
    });
    const Json tasks = exists(batch / "tasks.json") ? Json::parse(read_file(batch / "tasks.json")) : Json::array();
    for (size_t number = 0; number < tasks.size(); ++number) {
      const Json& trials = tasks[number]["trials"];
      const auto lost = std::find_if(trials.begin(), trials.end(),
                                     [&](const Json& trial) { return !delivered.contains(trial["key"]); });
      if (lost == trials.end() || !wanted.contains((*lost)["key"])) continue;
      const auto& [trial, name] = wanted[(*lost)["key"]];
      const std::optional<Record> failure = explain_loss(*trial, batch / fmt::format("{}.log", number));
      if (failure) deliver(*failure, name);
      if (!failure) observer_.warn(name + ": its job ended without a result, and is sent again");
    }
    remove_all(batch);
  }
}

}  // namespace dyad
