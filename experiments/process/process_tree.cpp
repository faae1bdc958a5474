#include "experiments/process/process_tree.h"

#include <fmt/core.h>
#include <linux/kcmp.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <map>

#include "core/base/strings.h"

namespace dyad {
namespace {

/// A number of /proc/<process>/<file> that follows `name`; 0 if the process has gone.
uint64_t proc_field(pid_t process, std::string_view file, std::string_view name) {
  std::ifstream lines(fmt::format("/proc/{}/{}", process, file));
  for (std::string line; std::getline(lines, line);) {
    std::string_view rest = line;
    if (take_token(rest) == name) return parse_number<uint64_t>(take_token(rest)).value_or(0);
  }
  return 0;
}

/// A child of vfork or posix_spawn lives in its parent's memory at first, and /proc gives each of them all of it.
bool share_memory(pid_t first, pid_t second) { return syscall(SYS_kcmp, first, second, KCMP_VM, 0, 0) == 0; }

}  // namespace

std::vector<pid_t> descendants() {
  std::multimap<pid_t, pid_t> children;
  for (const auto& entry : std::filesystem::directory_iterator("/proc")) {
    const auto process = parse_number<pid_t>(entry.path().filename().native());
    if (process) children.emplace(static_cast<pid_t>(proc_field(*process, "status", "PPid:")), *process);
  }
  std::vector<pid_t> found = {getpid()};
  for (size_t next = 0; next < found.size(); ++next) {
    const auto [begin, end] = children.equal_range(found[next]);
    for (auto child = begin; child != end; ++child) found.push_back(child->second);
    children.erase(begin, end);
  }
  return {found.begin() + 1, found.end()};
}

uint64_t resident_bytes(const std::vector<pid_t>& processes) {
  // Proportional sizes share out the pages of a fork, but are slow to read, and one process does not need them.
  if (processes.size() == 1) return 1024 * proc_field(processes[0], "status", "VmRSS:");
  uint64_t kibibytes = 0;
  for (auto process = processes.begin(); process != processes.end(); ++process) {
    const auto has_its_memory = [&](pid_t counted) { return share_memory(counted, *process); };
    if (std::none_of(processes.begin(), process, has_its_memory))
      kibibytes += proc_field(*process, "smaps_rollup", "Pss:");
  }
  return 1024 * kibibytes;
}

}  // namespace dyad
