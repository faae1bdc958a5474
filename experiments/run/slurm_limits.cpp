#include "experiments/run/slurm_limits.h"

#include <fmt/core.h>

#include <cmath>

#include "core/base/environment.h"
#include "core/base/strings.h"

namespace dyad {
namespace {

/// The slowest prediction that Joshi et al. report took 5.6 hours. Granting each one a limit of days would ask for
/// more than partitions allow.
constexpr double longest_prediction_seconds = 6 * 3600;
/// Room for converting the data, and for the harness's own limits to come first.
constexpr double spare_minutes = 10;
constexpr uint64_t spare_mebibytes = 512;
constexpr uint64_t copies_of_data = 4;

constexpr std::string_view grant_words = "Slurm grants it ";

uint64_t number_in(const char* variable) { return parse_number<uint64_t>(environment(variable)).value_or(0); }

Record ended(const Trial& trial, const std::string& state, const std::string& limit, bool is_asked_for) {
  const std::string kind = state == status::over_time ? "time" : "memory";
  std::string reason = fmt::format("Slurm ended it at its {} limit", kind);
  if (!limit.empty()) reason += " of " + limit;
  if (!is_asked_for)
    reason += fmt::format("; the suite sets no {}_limit, so the site's default or --sbatch-arg set it", kind);
  Record record = make_record(trial, state, reason);
  record["slurm_limit"] = limit.empty() ? "limit" : limit;
  return record;
}

}  // namespace

std::vector<std::string> resources_for(const Task& task) {
  const Trial& trial = task.trials[0];
  std::vector<std::string> flags = {fmt::format("--cpus-per-task={}", trial.threads)};
  if (const double limit = trial.limits.seconds; limit > 0) {
    const double predicting = static_cast<double>(task.trials.size()) * std::min(limit, longest_prediction_seconds);
    flags.push_back(fmt::format("--time={:.0f}", std::ceil((limit + predicting) / 60) + spare_minutes));
  }
  uint64_t data = 0;
  for (const auto& part : task.cell->dataset().files)
    data += is_regular_file(part.second.path) ? file_size(part.second.path) : 0;
  if (trial.limits.memory_bytes > 0)
    flags.push_back(
        fmt::format("--mem={}M", ((trial.limits.memory_bytes + copies_of_data * data) >> 20) + spare_mebibytes));
  return flags;
}

std::string memory_grant() {
  uint64_t mebibytes = number_in("SLURM_MEM_PER_CPU") * number_in("SLURM_CPUS_ON_NODE");
  if (mebibytes == 0) mebibytes = number_in("SLURM_MEM_PER_NODE");
  return mebibytes == 0 ? "" : fmt::format("{}{} of memory", grant_words, format_bytes(mebibytes << 20));
}

std::optional<Record> limit_met(const Trial& trial, const std::string& log, const std::string& time_limit) {
  const std::string lowered = ascii_lower(log);
  const auto says = [&](std::string_view words) { return lowered.find(words) != std::string::npos; };
  if (says("due to time limit")) return ended(trial, status::over_time, time_limit, trial.limits.seconds > 0);
  if (!says("oom-kill") && !says("oom_kill") && !says("exceeded job memory limit") && !says("exceeded memory limit"))
    return std::nullopt;
  const size_t grant = log.find(grant_words);
  std::string_view rest = grant == std::string::npos ? "" : std::string_view(log).substr(grant + grant_words.size());
  return ended(trial, status::over_memory, std::string(take_token(rest)), trial.limits.memory_bytes > 0);
}

}  // namespace dyad
