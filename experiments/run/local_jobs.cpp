#include "experiments/run/local_jobs.h"

#include <atomic>
#include <future>

#include "core/base/interrupts.h"
#include "experiments/run/trial_runner.h"

namespace dyad {

void run_locally(const std::vector<Task>& tasks, size_t jobs, const std::filesystem::path& dyad_program,
                 const std::filesystem::path& work_folder, const Observer& observer, const Deliver& deliver) {
  std::atomic<size_t> next = 0;
  std::mutex mutex;
  const Observer one_at_a_time{.warn = [&](const std::string& warning) {
    const std::lock_guard lock(mutex);
    observer.warn(warning);
  }};
  const auto work = [&](size_t job) {
    TrialRunner runner({dyad_program, throw_if_interrupted}, work_folder / fmt::format("job-{}", job), one_at_a_time);
    for (size_t number = next++; number < tasks.size(); number = next++) {
      const Task& task = tasks[number];
      for (size_t trial = 0; trial < task.trials.size(); ++trial) {
        const Record record = runner.run(*task.cell, task.trials[trial]);
        const std::lock_guard lock(mutex);
        deliver(record, task.names[trial]);
      }
    }
  };
  std::vector<std::future<void>> workers;
  for (size_t job = 0; job < std::min(jobs, tasks.size()); ++job)
    workers.push_back(std::async(std::launch::async, work, job));
  for (std::future<void>& worker : workers) worker.get();
}

}  // namespace dyad
