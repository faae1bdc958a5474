#include "experiments/run/slurm.h"

#include <unistd.h>

#include <cstdlib>
#include <random>
#include <set>

#include "core/base/interrupts.h"
#include "core/base/strings.h"
#include "core/storage/atomic_file.h"
#include "experiments/process/temporary_folder.h"
#include "experiments/run/slurm_limits.h"
#include "experiments/run/slurm_task.h"

namespace dyad {
namespace {

namespace fs = std::filesystem;
using Words = std::vector<std::string>;

/// Slurm's default MaxArraySize allows no more.
constexpr size_t largest_array = 1000;
constexpr int most_losses = 3;

/// Variables such as SQUEUE_PARTITION and SQUEUE_STATES would hide live jobs.
void forget_squeue_filters() {
  Words names;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    std::string_view assignment = *entry;
    if (assignment.starts_with("SQUEUE_")) names.emplace_back(take_until(assignment, '='));
  }
  for (const std::string& name : names) unsetenv(name.c_str());
}

std::string content_if_any(const fs::path& path) { return exists(path) ? read_file(path) : ""; }

std::string shell_word(const std::string& word) { return fmt::format("'{}'", replace_all(word, "'", "'\\''")); }

}  // namespace

Slurm::Slurm(SlurmOptions options, fs::path folder, fs::path suite, fs::path dyad_program, const Observer& observer)
    : options_(std::move(options)),
      folder_(std::move(folder)),
      suite_(std::move(suite)),
      dyad_program_(std::move(dyad_program)),
      observer_(observer) {
  create_directories(folder_);
  forget_squeue_filters();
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
  // Of a flag given twice the last counts, so those that the harness relies on come last.
  Words command = {"sbatch"};
  if (!options_.partition.empty()) command.push_back("--partition=" + options_.partition);
  if (!options_.account.empty()) command.push_back("--account=" + options_.account);
  command.insert(command.end(), resources.begin(), resources.end());
  command.insert(command.end(), options_.sbatch_arguments.begin(), options_.sbatch_arguments.end());
  command.insert(command.end(),
                 {"--parsable", "--job-name=" + name, fmt::format("--array=0-{}", tasks.size() - 1), "--ntasks=1",
                  "--output=" + replace_all(batch.native(), "%", "%%") + "/%a.log", batch / "job"});
  if (const char* clusters = std::getenv("SBATCH_CLUSTERS")) write_file(batch / "clusters", clusters);
  std::string said;
  if (const auto failure = call(command, said)) {
    // The array may be there all the same, but not on a cluster that does not answer to this name.
    remove(batch / "clusters");
    throw Error(*failure);
  }
  // After any warnings it prints the job's number, and ";cluster" if one was chosen.
  std::string_view cluster = std::string_view(said).substr(said.rfind('\n') + 1);
  const std::string_view job = take_until(cluster, ';');
  if (!cluster.empty()) write_file(batch / "clusters", cluster);
  observer_.note(
      fmt::format("submitted {} as job {}; they go on if this run is stopped", count_of(tasks.size(), "task"), job));
}

bool Slurm::follow(const fs::path& batch, const std::string& jobs, std::set<std::string>& reasons) const {
  bool is_alive = false;
  for (const std::string& line : split(jobs, '\n')) {
    if (line.find(batch.filename()) == std::string::npos) continue;
    is_alive = true;
    Words fields = split(line, '|');
    fields.resize(4);
    const std::string& state = fields[1];
    const std::string& time_limit = fields[2];
    const std::string& reason = fields[3];
    write_file_if_changed(batch / "time_limit", time_limit);
    if (state == "PENDING" && reason != "None" && reasons.insert(reason).second)
      observer_.note(fmt::format("waiting in Slurm's queue: {} (each job's time limit is {})", reason, time_limit));
  }
  return is_alive;
}

void Slurm::wait_for(const fs::path& batch, const std::function<void()>& meanwhile) const {
  Words command = {"squeue", "--all", "--noheader", "--name=" + batch.filename().native(), "--format=%j|%T|%l|%r"};
  if (const std::string clusters = content_if_any(batch / "clusters"); !clusters.empty())
    command.push_back("--clusters=" + clusters);
  std::set<std::string> reasons;
  int failures = 0;
  // Asking less and less often spares the controller.
  for (int pause = 5;; pause = std::min(pause + 2, 300)) {
    std::string jobs;
    const auto failure = call(command, jobs);
    failures = failure ? failures + 1 : 0;
    if (failures == 10) throw Error(*failure);
    meanwhile();
    if (!failure && !follow(batch, jobs, reasons)) return;
    for (int tenth = 0; tenth < pause; ++tenth) {
      usleep(100'000);
      throw_if_interrupted();
    }
  }
}

std::optional<Record> Slurm::explain_loss(const Trial& trial, const fs::path& batch, size_t task) {
  const std::string said = content_if_any(batch / fmt::format("{}.log", task));
  if (auto failure = limit_met(trial, said, content_if_any(batch / "time_limit"))) return failure;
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
      const std::optional<Record> failure = explain_loss(*trial, batch, number);
      if (failure) deliver(*failure, name);
      if (!failure) observer_.warn(name + ": its job ended without a result, and is sent again");
    }
    remove_all(batch);
  }
}

}  // namespace dyad
